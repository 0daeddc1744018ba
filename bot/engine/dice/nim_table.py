"""The mover's chance before the roll, for every Nim position of up to five piles of 25.

The order of the piles does not matter, so they are sorted, with empty ones first. Piles
p0 <= ... <= p4 have the index C(p0, 1) + C(p1 + 1, 2) + ... + C(p4 + 4, 5), which numbers the
142,506 positions without a gap.
"""

from itertools import pairwise
from math import comb

import numpy as np
from numpy.typing import NDArray

from bot.games.nim import LARGEST_PILE, MOST_PILES, NimPosition
from bot.games.rules import ROLLS

_COUNT = comb(LARGEST_PILE + MOST_PILES, MOST_PILES)
# Taking one chip from the first pile of its size keeps the piles sorted. If that pile is number i
# and has n chips, the index falls by C(n - 1 + i, i).
_FALLS = np.array(
    [[n and comb(n - 1 + i, i) for n in range(LARGEST_PILE + 1)] for i in range(MOST_PILES)],
    np.int32,
)


class NimTable:
    """Making one solves it."""

    def __init__(self, misere: bool) -> None:
        piles = _positions()
        totals = piles.sum(axis=0, dtype=np.uint8)
        order = np.argsort(totals, kind="stable")
        # The spare entry stands for "no move": the opponent would be certain to win.
        self._chances = np.ones(_COUNT + 1)
        self._chances[0] = misere
        ends = np.cumsum(np.bincount(totals))
        for start, stop in pairwise(ends):
            alike = order[start:stop]
            by_take = self._chances[_reached(piles[:, alike], alike)].min(axis=1)
            by_roll = np.minimum.accumulate(by_take)
            self._chances[alike] = 1 - by_roll.mean(axis=0)
        self.size = self._chances.nbytes

    def chance(self, position: NimPosition) -> float:
        ascending = enumerate(sorted(position.piles), MOST_PILES - len(position.piles))
        return float(self._chances[sum(comb(chips + i, i + 1) for i, chips in ascending)])


def _positions() -> NDArray[np.int8]:
    """``[pile, index]``: its chips."""
    piles = np.empty((0, 1), np.int8)
    for count in range(MOST_PILES):
        fitting = [comb(largest + count, count) for largest in range(LARGEST_PILE + 1)]
        smaller = np.hstack([piles[:, :end] for end in fitting])
        piles = np.vstack([smaller, np.arange(LARGEST_PILE + 1, dtype=np.int8).repeat(fitting)])
    return piles


def _reached(piles: NDArray[np.int8], indices: NDArray[np.intp]) -> NDArray[np.int32]:
    """``[take - 1, pile, position]``: the index after that move, or ``_COUNT`` if it is illegal."""
    reached = np.empty((len(ROLLS), *piles.shape), np.int32)
    for pile, chips in enumerate(piles):
        index = indices.astype(np.int32)
        for taken in range(len(ROLLS)):
            left = np.maximum(chips - taken, 0)
            smaller = (piles[:pile] < left).sum(axis=0, dtype=np.uint8)
            index -= _FALLS.take(smaller * (LARGEST_PILE + 1) + left)
            reached[taken, pile] = np.where(left > 0, index, _COUNT)
    return reached
