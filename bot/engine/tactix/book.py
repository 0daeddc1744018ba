"""The value of every position with 27 chips or more, for ``classic`` and ``game-1``.

A position's name is a number with one bit for each hole (a square with no chip) of the 6×6 grid.
The high 20 bits are its *border*, the holes in the outer ring of squares. The low 16 are its
*middle*, the holes in the inner 4×4. Of a position's eight turns and reflections, the one with the
lowest name is looked up. The payload groups the positions by border, and is little-endian:

    8 bytes     how many of all 2^36 subsets were lost when the book was built
    4 bytes     n, the number of borders
    4n bytes    the borders, ascending
    4n bytes    for each, the bit at which the positions with that border start
    the rest    one bit a position, lowest bit first, set where the mover loses

Positions with the same border are ordered by the number of holes in the middle, then by name.
"""

import struct
from functools import cache
from math import comb
from pathlib import Path

import numpy as np

from bot.engine.books import read_book
from bot.games.grid import SIDE
from bot.games.taking import Last, RuleSet, Taking

MOST_HOLES = 9
FULL = (1 << SIDE * SIDE) - 1
BOOKED = tuple(Taking(rules, last) for rules in (RuleSet.CLASSIC, RuleSet.GAME_1) for last in Last)
LOADED_SIZE = 11 * 2**20
"""Bytes that are enough for all four payloads."""
HEADER = struct.Struct("<QI")

MIDDLE = [row * SIDE + column for row in range(1, SIDE - 1) for column in range(1, SIDE - 1)]
BORDER = [square for square in range(SIDE * SIDE) if square not in MIDDLE]

_GRID = np.arange(SIDE * SIDE).reshape(SIDE, SIDE)
_TURNED = [np.rot90(side, turns).ravel() for side in (_GRID, _GRID.T) for turns in range(4)]
NAME_BITS = 1 << np.argsort(MIDDLE + BORDER).astype(np.int64)[np.array(_TURNED)]
"""``[image, square]``: what a hole on that square adds to that image's name."""


def book_path(folder: Path, taking: Taking) -> Path:
    return folder / f"tactix-{taking.rule_set}-{taking.last}.book"


def covers(chips: int) -> bool:
    return (FULL ^ chips).bit_count() <= MOST_HOLES


@cache
def middles_up_to(holes: int) -> int:
    """In how many ways the inner 4×4 can have at most that many holes."""
    return sum(comb(len(MIDDLE), count) for count in range(holes + 1))


class Book:
    def __init__(self, payload: bytes) -> None:
        self.lost_subsets, count = HEADER.unpack_from(payload)
        self._borders = np.frombuffer(payload, "<u4", count, HEADER.size)
        self._starts = np.frombuffer(payload, "<u4", count, HEADER.size + 4 * count)
        self._bits = memoryview(payload)[HEADER.size + 8 * count :]

    @classmethod
    def read(cls, folder: Path, taking: Taking) -> "Book | None":
        payload = read_book(book_path(folder, taking))
        return None if payload is None else cls(payload)

    def lost(self, chips: int) -> bool | None:
        """Whether the mover loses; ``None`` with too few chips for the book."""
        if not covers(chips):
            return None
        name = int((NAME_BITS @ (~chips >> _GRID.ravel() & 1)).min())
        border, middle = divmod(name, 1 << len(MIDDLE))
        holes = [place for place in range(len(MIDDLE)) if middle >> place & 1]
        bit = (
            int(self._starts[self._borders.searchsorted(np.uint32(border))])
            + middles_up_to(len(holes) - 1)
            + sum(comb(place, nth) for nth, place in enumerate(holes, 1))
        )
        return bool(self._bits[bit >> 3] >> (bit & 7) & 1)
