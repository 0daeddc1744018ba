"""``make messages``: gathers the messages into the template, and updates each catalogue from it."""

import ast
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from bot.text.catalogues import FOLDER
from bot.text.gaps import GAPS

TEMPLATE = FOLDER / "nttbot.pot"
LIMIT = "At most {} characters."

_ROOT = Path(__file__).parents[2]
_KEYWORDS: dict[str, Any] = {"msg": None, "msg_in": ((1, "c"), 2), "plural": (1, 2)}
_TAG = "Translators:"
_BEGUN = datetime(2026, 1, 1, tzinfo=UTC)
"""A date that changed with each run would make every file differ."""
_ROOM = {"Button": 80, "Form": 45, "Menu": 150, "MenuEntry": 100}
"""What Discord allows the messages that are written inside a call of each."""


def extracted() -> Catalog:
    template = Catalog(
        project="nttbot",
        version="1",
        header_comment="# The messages of nttbot. `make messages` writes this file.",
        creation_date=_BEGUN,
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )
    names = (path.relative_to(_ROOT) for top in ("bot", "cogs") for path in _sources(top))
    for name in sorted(path.as_posix() for path in names):
        for _, words, notes, context in extract_from_file(_calls, _ROOT / name, _KEYWORDS):
            template.add(words, locations=[(name, 0)], auto_comments=notes, context=context)
    for message in template:
        message.flags.discard("python-format")  # A percent sign is only that.
        known = [gap for gap in unexplained(message) if gap in GAPS]
        message.auto_comments[:0] = [f"{{{gap}}} is {GAPS[gap]}." for gap in known]
    return template


def unexplained(message: Message) -> list[str]:
    """Its gaps of which the translator is told nothing."""
    notes, gaps = " ".join(message.auto_comments), re.findall(r"\{(\w+)\}", str(message.id))
    return [gap for gap in dict.fromkeys(gaps) if f"{{{gap}}}" not in notes]


def _sources(top: str) -> Iterator[Path]:
    return (_ROOT / top).rglob("*.py")


def _calls(file: Any, keywords: Any, comment_tags: Any, options: Any) -> Iterator[Any]:
    """An extraction method for Babel that also notes how much room Discord gives a message."""
    source = file.read().decode()
    lines = source.splitlines()
    commands = Path(file.name).stem.endswith(("commands", "options"))

    def visit(node: ast.AST, room: int | None, above: list[str]) -> Iterator[Any]:
        notes = _comment(lines, getattr(node, "lineno", 0)) or above
        if isinstance(node, ast.Raise):
            room = None
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            if node.func.id in keywords:
                words = tuple(a.value if isinstance(a, ast.Constant) else None for a in node.args)
                limit = 100 if words[0] == "choice" else room
                limits = [LIMIT.format(limit)] if limit else []
                yield node.lineno, node.func.id, words, notes + limits
            room = _ROOM.get(node.func.id, room)
        for place, child in enumerate(ast.iter_child_nodes(node)):
            # A form's fourth value is its description.
            described = room == _ROOM["Form"] and place == 4
            passed = [] if isinstance(node, ast.FunctionDef | ast.ClassDef) else notes
            yield from visit(child, 100 if described else room, passed)

    return visit(ast.parse(source), 100 if commands else None, [])


def _comment(lines: list[str], number: int) -> list[str]:
    """What is said to translators in the comment that ends just above a line."""
    said = ""
    for line in reversed(lines[: max(0, number - 1)]):
        if not line.lstrip().startswith("#"):
            break
        said = f"{line.lstrip().removeprefix('#').strip()} {said}"
    return [said.partition(_TAG)[2].strip()] if _TAG in said else []


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def written(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def main() -> None:
    template = extracted()
    TEMPLATE.write_bytes(written(template))
    for path in sorted(FOLDER.glob("*.po")):
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        path.write_bytes(written(catalogue))
    print(f"{len(template)} messages")


if __name__ == "__main__":
    main()
