"""TacTix boards: rectangles, named shapes, random shapes and typed patterns."""

import re
from dataclasses import dataclass
from random import Random

from bot.games.errors import Unreadable, listing
from bot.games.grid import SIDE, bit, cells_of, chips_of, images, islands, runs
from bot.games.notation import Cell, split_rows, tidy

SHAPES = {
    "cross": "..oo../..oo../oooooo/oooooo/..oo../..oo..",
    "diamond": "..o../.ooo./ooooo/.ooo./..o..",
    "ring": "ooooo/o...o/o...o/o...o/ooooo",
    "triangle": "o..../oo.../ooo../oooo./ooooo",
}
_TOO_LARGE = f"That board is too large; the limit is {SIDE}×{SIDE}."
_FORMS = (
    f"Give a board as a size such as 4x5, a shape ({listing([*SHAPES, 'random'], 'or')}), "
    "or a pattern such as oo.o/oooo/o.oo, where o is a chip."
)


@dataclass(frozen=True, slots=True)
class Shape:
    rows: int
    columns: int
    chips: int

    @property
    def name(self) -> str:
        pattern = self.pattern(self.chips)
        if "." not in pattern:
            return f"{self.rows}×{self.columns}"
        names = [name for name, known in SHAPES.items() if known == pattern]
        return names[0] if names else f"{self.chips.bit_count()}-chip shape"

    def pattern(self, chips: int) -> str:
        return "/".join(
            "".join("o" if chips & bit(Cell(r, c)) else "." for c in range(self.columns))
            for r in range(self.rows)
        )


def read_shape(text: object) -> Shape:
    """A size (rows × columns), the name of a shape, or a pattern."""
    plain = tidy(text, "board")
    if size := re.fullmatch(r"([0-9]{1,9}) ?(?:x|×|\*|by) ?([0-9]{1,9})", plain):
        rows, columns = int(size[1]), int(size[2])
        if rows > SIDE or columns > SIDE:
            raise Unreadable(_TOO_LARGE)
        return _from_rows(["o" * columns] * rows)
    return _from_rows([row.replace(" ", "") for row in split_rows(SHAPES.get(plain, text))])


def _from_rows(rows: list[str]) -> Shape:
    if not rows or not all(re.fullmatch(r"[o._-]+", row) for row in rows):
        raise Unreadable(_FORMS)
    if len(rows) > SIDE or max(map(len, rows)) > SIDE:
        raise Unreadable(_TOO_LARGE)
    if len(set(map(len, rows))) > 1:
        raise Unreadable("The rows of a pattern must be equally long; fill the holes with dots.")
    cells = [Cell(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "o"]
    return Shape(len(rows), len(rows[0]), chips_of(cells))


def random_shape(rng: Random) -> Shape:
    """A connected shape on which neither player can win by mirroring.

    It has no symmetry, and no opening move gives it one. It fits in 4 rows of 5, so that every
    chip gets a button.
    """
    grid = cells_of(read_shape("4x5").chips)
    while True:
        chips = images(chips_of(rng.sample(grid, rng.randint(13, 16))))[0]
        reachable = [chips, *(chips & ~run.chips for run in runs(chips))]
        if len(islands(chips)) == 1 and all(len(set(images(left))) == 8 for left in reachable):
            cells = cells_of(chips)
            return Shape(max(c.row for c in cells) + 1, max(c.column for c in cells) + 1, chips)
