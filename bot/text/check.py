"""``python -m bot.text.check de``: what is wrong with a catalogue; without a name, with any."""

import re
import sys
from collections.abc import Iterator
from gettext import c2py
from string import Formatter

from babel.messages import Catalog, Message

from bot.text.catalogues import FOLDER
from bot.text.template import LIMIT, TEMPLATE, read

_CODE = re.compile(r"`[^`]*`")
_COMMAND = re.compile(r"(?<![A-Za-z0-9}/])/[a-z][a-z-]+")
_GAP = re.compile(r"\{\w*\}")
_MARKS = "**", "__", "~~", "||", "`", "\n"


def faults(template: Catalog, catalogue: Catalog) -> Iterator[str]:
    form_of = c2py(catalogue.plural_expr)
    for_many = {form_of(count) for count in range(2, 200)}
    for source in template:
        if not source.id:
            continue
        english = _forms(source.id)
        found = catalogue.get(english[0], source.context)
        said = _faults(source, found, catalogue.num_plurals, for_many)
        context = f"[{source.context}] " if source.context else ""
        yield from (f"{context}{english[0]!r}: {fault}" for fault in dict.fromkeys(said))


def _forms(words: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [words] if isinstance(words, str) else list(words or ())


def _faults(
    source: Message, found: Message | None, plurals: int, for_many: set[int]
) -> Iterator[str]:
    english, forms = _forms(source.id), _forms(found.string if found else None)
    if found is None or not any(forms):
        yield "is not translated"
        return
    if found.fuzzy:
        yield "is marked fuzzy, so it is not used"
    wanted = plurals if source.pluralizable else 1
    if len(forms) != wanted or not all(forms):
        yield f"needs {wanted} forms"
        return
    for number, form in enumerate(forms):
        # A form that also serves 21, as the first of Ukrainian does, must say the number.
        models = english[-1:] if number in for_many else english
        yield from min((list(_differences(model, form)) for model in models), key=len)
        for limit in _limits(source):
            if len(form) > limit:
                yield f"has {len(form)} characters, and Discord allows {limit}"


def _differences(english: str, form: str) -> Iterator[str]:
    try:
        if _gaps(form) != _gaps(english):
            yield f"needs exactly these gaps: {' '.join(_GAP.findall(english)) or 'none'}"
    except ValueError:
        yield "has a brace that is not part of a gap"
    if sorted(_CODE.findall(form)) != sorted(_CODE.findall(english)):
        yield f"must keep what is in backticks: {' '.join(_CODE.findall(english)) or 'nothing'}"
    for command in _COMMAND.findall(english):
        if command not in form:
            yield f"must keep the command {command}"
    for mark in _MARKS:
        if form.count(mark) != english.count(mark):
            yield f"needs {mark!r} {english.count(mark)} times"
    if form.count("*") % 2 != english.count("*") % 2:
        yield "has an asterisk without its pair"


def _gaps(form: str) -> set[tuple[str | None, ...]]:
    return {part[1:] for part in Formatter().parse(form) if part[1] is not None}


def _limits(source: Message) -> list[int]:
    pattern = LIMIT.format(r"(\d+)")
    return [int(limit) for note in source.auto_comments for limit in re.findall(pattern, note)]


def main(names: list[str]) -> int:
    known = sorted(path.stem for path in FOLDER.glob("*.po"))
    if unknown := set(names) - set(known):
        sys.exit(f"There is no catalogue for {min(unknown)}; there are {', '.join(known)}.")
    template, count = read(TEMPLATE), 0
    for name in names or known:
        found = list(faults(template, read(FOLDER / f"{name}.po")))
        print(*(f"{name}: {fault}" for fault in found), f"{name}: {len(found)} faults", sep="\n")
        count += len(found)
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
