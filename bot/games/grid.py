"""Sets of chips on a grid of up to 6×6, as the bits of an integer.

a1 b1 .. f1        0  1 ..  5
a2 b2 .. f2   ->   6  7 .. 11
..                ..
a6 b6 .. f6       30 31 .. 35
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.games.notation import Cell

SIDE = 6
FIRST_COLUMN = sum(1 << row * SIDE for row in range(SIDE))
_CELLS = [Cell(row, column) for row in range(SIDE) for column in range(SIDE)]


def bit(cell: Cell) -> int:
    return 1 << (cell.row * SIDE + cell.column)


def chips_of(cells: Iterable[Cell]) -> int:
    return sum(map(bit, cells))


def cells_of(chips: int) -> list[Cell]:
    return [cell for i, cell in enumerate(_CELLS) if chips >> i & 1]


def squares_of(chips: int) -> list[int]:
    """The places of their bits."""
    return [square for square in range(SIDE * SIDE) if chips >> square & 1]


class Run(NamedTuple):
    """Cells side by side in one row or column, from the upper or left end."""

    first: Cell
    last: Cell

    @property
    def cells(self) -> list[Cell]:
        return [
            Cell(row, column)
            for row in range(self.first.row, self.last.row + 1)
            for column in range(self.first.column, self.last.column + 1)
        ]

    @property
    def length(self) -> int:
        (top, left), (bottom, right) = self
        return bottom - top + right - left + 1

    @property
    def chips(self) -> int:
        return _RUN_CHIPS[self]

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


_RUN_CHIPS = {
    Run(first, last): chips_of(Run(first, last).cells)
    for first in _CELLS
    for last in _CELLS
    if first <= last and (first.row == last.row or first.column == last.column)
}
_RUNS_UP_TO = [
    [(run, chips) for run, chips in _RUN_CHIPS.items() if run.length <= most]
    for most in range(SIDE + 1)
]


@lru_cache(maxsize=1024)
def runs(chips: int, most: int = SIDE) -> tuple[Run, ...]:
    """Every unbroken run of ``chips`` up to that length, single chips included."""
    return tuple([run for run, needed in _RUNS_UP_TO[most] if chips & needed == needed])


def _both_ways(places: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """Counted from the lowest, and back from the highest."""
    low, high = min(places), max(places)
    return [place - low for place in places], [high - place for place in places]


def images(chips: int) -> list[int]:
    """The eight turns and reflections, pushed into the top left corner; the unturned one first."""
    rows, columns = map(_both_ways, zip(*cells_of(chips), strict=True))
    return [
        sum(1 << (row * SIDE + column) for row, column in zip(down, across, strict=True))
        for downs, acrosses in ((rows, columns), (columns, rows))
        for down in downs
        for across in acrosses
    ]


def invites_a_mirror(chips: int) -> bool:
    """Whether the chips have a symmetry, or one move gives them one."""
    reachable = (chips, *(chips ^ run.chips for run in runs(chips)))
    return any(len(set(images(left))) < 8 for left in reachable)


def islands(chips: int) -> list[int]:
    """The groups of chips that touch along a side."""
    found = []
    while chips:
        island, grown = 0, chips & -chips
        while grown != island:
            island = grown
            sideways = (island << 1) & ~FIRST_COLUMN | (island & ~FIRST_COLUMN) >> 1
            grown |= chips & (sideways | island << SIDE | island >> SIDE)
        found.append(island)
        chips ^= island
    return found
