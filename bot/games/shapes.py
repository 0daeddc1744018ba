"""TacTix boards: rectangles, named shapes, random shapes and typed patterns."""

import re
from dataclasses import dataclass
from random import Random

from bot.games.boards import LONGEST_BOARD, Rows, board_text, read_rows
from bot.games.errors import Unreadable
from bot.games.grid import SIDE, bit, cells_of, chips_of, invites_a_mirror, islands
from bot.games.notation import Cell, fold, unpunctuated
from bot.text import Text, msg, msg_in, one_of, plural

SHAPES = {
    "cross": "..oo../..oo../oooooo/oooooo/..oo../..oo..",
    "diamond": "..o../.ooo./ooooo/.ooo./..o..",
    "ring": "ooooo/o...o/o...o/o...o/ooooo",
    "triangle": "o..../oo.../ooo../oooo./ooooo",
}
_NAMES = {
    "cross": msg_in("a board's shape", "cross"),
    "diamond": msg_in("a board's shape", "diamond"),
    "ring": msg_in("a board's shape", "ring"),
    "triangle": msg_in("a board's shape", "triangle"),
}
# Translators: {side} is a number of cells.
_TOO_LARGE = msg("That board is too large; the limit is {side}×{side}.", side=SIDE)
# Translators: the names in {shapes} are typed as they are, so they stay English.
_FORMS = msg(
    "Give a board as a size such as 4x5, a shape ({shapes}), or a pattern such as {example}, "
    "where o is a chip.",
    shapes=one_of([*SHAPES, "random"]),
    example="oo.o/oooo/o.oo",
)


@dataclass(frozen=True, slots=True)
class Shape:
    rows: int
    columns: int
    chips: int

    @property
    def name(self) -> Text:
        if self.chips.bit_count() == self.rows * self.columns:
            return f"{self.rows}×{self.columns}"
        pattern = self.pattern(self.chips)
        names = [name for name, known in SHAPES.items() if known == pattern]
        if names:
            return _NAMES[names[0]]
        # Translators: stands in a title, for a board that has no name.
        return plural("{count}-chip shape", "{count}-chip shape", self.chips.bit_count())

    def pattern(self, chips: int) -> str:
        return "/".join(
            "".join("o" if chips & bit(Cell(r, c)) else "." for c in range(self.columns))
            for r in range(self.rows)
        )


KEYPAD = Shape(4, 5, chips_of(Cell(row, column) for row in range(4) for column in range(5)))
"""The largest board on which every chip gets a button."""


def cropped(chips: int) -> Shape:
    """The smallest board that holds the chips."""
    rows, columns = zip(*cells_of(chips), strict=True)
    top, left = min(rows), min(columns)
    return Shape(max(rows) - top + 1, max(columns) - left + 1, chips >> (top * SIDE + left))


def shape_word(board: object) -> str:
    """A board's text, made ready to compare with sizes and names."""
    return unpunctuated(fold(board_text(board), "board", LONGEST_BOARD))


def read_shape(board: object) -> Shape:
    """A size (rows × columns), the name of a shape, or a pattern."""
    plain = shape_word(board)
    if size := re.fullmatch(r"([0-9]{1,9}) ?(?:x|×|\*|by) ?([0-9]{1,9})", plain):
        rows, columns = int(size[1]), int(size[2])
        if rows > SIDE or columns > SIDE:
            raise Unreadable(_TOO_LARGE)
        return _from_rows(["o" * columns] * rows)
    return read_rows(SHAPES.get(plain) or board_text(board), _read_pattern)


def _read_pattern(given: Rows) -> Shape:
    rows = [re.sub("[ ,]", "", row) for row in given.texts]
    if given.flat and all(len(row) == 1 for row in rows):
        rows = _as_rows("".join(rows))
    marks = set("".join(rows))
    # Among letters, or with no 1 beside it, a typed 0 may well be meant as an o.
    doubtful = "o" in marks or not ("1" in marks or given.printed)
    if doubtful and "0" in marks and marks <= set("o01._-"):
        raise Unreadable(
            # Translators: {letters} and {digits} are patterns to type.
            msg(
                "A 0 may be a chip or a hole here; write o and dots, such as {letters}, "
                "or 1 and 0, such as {digits}.",
                letters="oo./ooo",
                digits="110/111",
            )
        )
    return _from_rows([row.replace("1", "o").replace("0", ".") for row in rows])


def _as_rows(cells: str) -> list[str]:
    """The rows of a flat list, if its length allows only one rectangle."""
    widths = [w for w in range(2, SIDE + 1) if len(cells) % w == 0 and len(cells) <= w * SIDE]
    if len(widths) > 1:
        raise Unreadable(
            msg(
                "A flat list does not say where its rows end; nest them, such as {example}.",
                example="[[1, 1, 0], [1, 1, 1]]",
            )
        )
    width = widths[0] if widths else len(cells) or 1
    return [cells[i : i + width] for i in range(0, len(cells), width)]


def _from_rows(rows: list[str]) -> Shape:
    if not rows or not all(re.fullmatch(r"[o._-]+", row) for row in rows):
        raise Unreadable(_FORMS)
    if len(rows) > SIDE or max(map(len, rows)) > SIDE:
        raise Unreadable(_TOO_LARGE)
    if len(set(map(len, rows))) > 1:
        raise Unreadable(
            msg("The rows of a pattern must be equally long; fill the holes with dots.")
        )
    cells = [Cell(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "o"]
    return Shape(len(rows), len(rows[0]), chips_of(cells))


def random_shape(rng: Random) -> Shape:
    """A connected shape within ``KEYPAD``, on which neither player can win by mirroring."""
    while True:
        chips = chips_of(rng.sample(cells_of(KEYPAD.chips), rng.randint(13, 16)))
        if len(islands(chips)) == 1 and not invites_a_mirror(chips):
            return cropped(chips)
