"""The rows of a board, as people type it and as programs print it."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bot.games.errors import Unreadable
from bot.games.notation import fold
from bot.games.rules import Options
from bot.text import msg

LONGEST_BOARD = 1000

_LONG_DASH = "[–—―]"
# An en dash, or a long dash with no cell beside it, may have been typed as one hyphen or two.
_DOUBTFUL_DASH = re.compile(r"–|(?<![^\s/|])[—―](?![^\s/|])")
_NUMPY_NUMBER = re.compile(r"np\.\w+\(([^()]*)\)")
_INNERMOST_LIST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_AROUND_LISTS = re.compile(r"(?:np\.)?array|tensor|dtype=[\w.'<]+|[\s\[\](){},;/.]")
_ITEM = re.compile(r"""["'“”‘’„]([^"'“”‘’„]*)["'“”‘’„]|([^\s,]+)""")
_WORDS = dict.fromkeys(("", "nan", "np.nan", "none", "null", "nil", "false"), ".") | {"true": "1"}

Board = TypeVar("Board")


class Rows(NamedTuple):
    texts: list[str]
    printed: bool = False
    """They came in brackets."""
    flat: bool = False
    """They are the items of a single list, so each may be a cell or a whole row."""


def required_board(options: Options, example: str) -> str:
    if options.get("board") is None:
        raise Unreadable(msg('A board is needed, such as "{example}".', example=example))
    return board_text(options["board"])


def board_text(given: object) -> str:
    """A board as text that ``fold`` takes; an array becomes its JSON."""
    if isinstance(given, list):
        try:
            given = json.dumps(given, ensure_ascii=False)
        except RecursionError:
            raise Unreadable(msg("The board is nested too deeply; give a list of rows.")) from None
    fold(given, "board", LONGEST_BOARD)
    return str(given)


def read_rows(text: str, read: Callable[[Rows], Board]) -> Board:
    """What ``read`` makes of the rows. Phones turn ``--`` into one long dash, so a long dash is
    two empty cells, or one if only that makes a board."""
    if not re.search(_LONG_DASH, text):
        return read(split_rows(text))
    boards, refusals = [], []
    for hyphens in ("--", "-"):
        try:
            boards.append(read(split_rows(re.sub(_LONG_DASH, hyphens, text))))
        except Unreadable as refusal:
            refusals.append(refusal)
    if not boards:
        raise refusals[0]
    if not refusals and _DOUBTFUL_DASH.search(text):
        raise Unreadable(
            msg(
                "A long dash may be one empty cell or two; write a dot for each, such as "
                "{example}.",
                example="..o/..o",
            )
        )
    return boards[0]


def split_rows(text: str) -> Rows:
    """Slashes, bars, semicolons or line breaks divide typed rows; brackets, printed ones."""
    plain = _NUMPY_NUMBER.sub(r"\1", fold(text, "board", LONGEST_BOARD))
    lists = _INNERMOST_LIST.findall(plain)
    if lists and not _AROUND_LISTS.sub("", _INNERMOST_LIST.sub("", plain)):
        if len(lists) > 1 or re.search(r"\[ ?\[", plain):
            return Rows([" ".join(_items(row)) for row in lists], printed=True)
        if not re.search(r"[/|;]", lists[0]):
            return Rows(_items(lists[0]), printed=True, flat=True)
        return Rows([" ".join(_items(row)) for row in _typed_rows(lists[0])], printed=True)
    return Rows(_typed_rows(text))


def _typed_rows(text: str) -> list[str]:
    plain = fold(text.strip().replace("\n", "/"), "board", LONGEST_BOARD)
    return [row.strip() for row in re.split(r"[/|;\\]", plain) if row.strip()]


def _items(text: str) -> list[str]:
    """The items of a printed list, with whole numbers for floats and a dot for nothing."""
    items = (
        quoted.strip() or re.sub(r"^([0-9]+)\.0*$", r"\1", bare)
        for quoted, bare in _ITEM.findall(text)
    )
    return [_WORDS.get(item, item) for item in items]
