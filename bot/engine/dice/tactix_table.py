"""The mover's chance before the roll, for every subset of up to 20 TacTix chips.

A match has at most 20 rolls, so each chance is a whole number of parts in 3^20. That fits 32 bits,
and so the table is exact. Plain NumPy fills it, since loading numba would take longer than the
whole job.

Each chip gets one bit of a subset's index, and the index splits in two:

    high                                low
    | row: later chips | column: first half |

Rows with equally many chips do not depend on one another, so they are solved together. First come
the runs that lead to an earlier row, and then those within the row, by the size of the column.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bot.games.grid import runs, squares_of
from bot.games.rules import ROLLS
from bot.games.tactix import TactixPosition

Parts = NDArray[np.uint32]
Indices = NDArray[np.intp]

_CERTAIN = 3**20


class TactixTable:
    """Making one solves it."""

    def __init__(self, chips: int, misere: bool) -> None:
        self._squares = squares_of(chips)
        takes = [self._index(run.chips) for run in runs(chips) if run.length in ROLLS]
        self._parts = _solve(len(self._squares), takes, misere).ravel()
        self.size = self._parts.nbytes

    def chance(self, position: TactixPosition) -> float:
        return int(self._parts[self._index(position.chips)]) / _CERTAIN

    def _index(self, chips: int) -> int:
        return sum((chips >> square & 1) << place for place, square in enumerate(self._squares))


def _solve(count: int, takes: Sequence[int], misere: bool) -> Parts:
    bits = count // 2
    width = 1 << bits
    table = np.empty((1 << count - bits, width), np.uint32)
    steps = [(columns, _reached(columns, takes, width)) for columns in _by_size(bits)]
    for rows in _by_size(count - bits):
        # Turned, so that a column lies together in memory. The spare one stands for "no move".
        least = _least_in_earlier_rows(table, rows, takes, bits).transpose(0, 2, 1).copy()
        solved = np.full((width + 1, len(rows)), _CERTAIN, np.uint32)
        for columns, reached in steps:
            if rows[0] == columns[0] == 0:
                solved[0] = _CERTAIN if misere else 0
                continue
            theirs = np.full((len(columns), len(rows)), _CERTAIN, np.uint32)
            ours = theirs.copy()
            for earlier, within in zip(least, reached, strict=True):
                # A higher roll allows all that a lower one does, so ``theirs`` only falls.
                np.minimum(theirs, earlier[columns], out=theirs)
                np.minimum(theirs, solved[within].min(axis=0, initial=_CERTAIN), out=theirs)
                ours -= theirs // len(ROLLS)
            solved[columns] = ours
        table[rows] = solved[:width].T
    return table


def _by_size(bits: int) -> list[Indices]:
    subsets = np.arange(1 << bits)
    sizes = np.bitwise_count(subsets)
    return [subsets[sizes == size] for size in range(bits + 1)]


def _reached(columns: Indices, takes: Sequence[int], width: int) -> list[Indices]:
    """By length: the columns that the runs within a row lead to, padded with ``width``."""
    found = []
    for length in ROLLS:
        within = np.array([t for t in takes if t < width and t.bit_count() == length], np.intp)
        legal = columns & within[:, None] == within[:, None]
        reached = np.sort(np.where(legal, columns ^ within[:, None], width), axis=0)
        found.append(reached[: legal.sum(axis=0).max()])
    return found


def _least_in_earlier_rows(table: Parts, rows: Indices, takes: Sequence[int], bits: int) -> Parts:
    """``[length - 1, row, column]``: the least chance that a run out of the row leaves them."""
    least = np.full((len(ROLLS), len(rows), 1 << bits), _CERTAIN, np.uint32)
    for take in takes:
        row_chips, column_chips = divmod(take, 1 << bits)
        if row_chips:
            able = np.flatnonzero(rows & row_chips == row_chips)
            before = _columns_where(least[take.bit_count() - 1], column_chips, bits, present=1)
            after = _columns_where(table, column_chips, bits, present=0)
            before[able] = np.minimum(before[able], after[rows[able] ^ row_chips])
    return least


def _columns_where(table: Parts, chips: int, bits: int, present: int) -> Parts:
    """A view of the columns that have all of ``chips``, or none of them."""
    picks = [present if chips >> place & 1 else slice(None) for place in reversed(range(bits))]
    return table.reshape(len(table), *[2] * bits)[:, *picks]
