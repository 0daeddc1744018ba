"""Games 2 and 3 on several piles, for which no rule is known.

A position is won exactly when the limit reaches its smallest winning take, so the table keeps that
one number for each sorted list of piles: 142,506 of them for five piles of up to 25.
"""

from functools import lru_cache
from itertools import chain, combinations_with_replacement

import numpy as np

from bot.games.nim import LARGEST_PILE
from bot.games.taking import Taking

_NEVER = 255
"""Stands for the smallest winning take where none wins."""
_FEWEST_PILES = 3
_DIGITS = LARGEST_PILE + 1


def smallest_winning_take(taking: Taking, piles: tuple[int, ...]) -> int:
    """More than any limit if there is none."""
    left = sorted(chips for chips in piles if chips)
    codes, takes = _table(taking, max(len(left), _FEWEST_PILES))
    code = sum(chips * _DIGITS**place for place, chips in enumerate(reversed(left)))
    return int(takes[codes.searchsorted(code)])


@lru_cache(maxsize=12)  # Every table that there is; the largest takes 1.3 MB.
def _table(taking: Taking, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each position's piles as the digits of one number, in order, and its least winning take."""
    every = chain.from_iterable(combinations_with_replacement(range(_DIGITS), count))
    piles = np.fromiter(every, np.int8).reshape(-1, count)
    weights = _DIGITS ** np.arange(count - 1, -1, -1)
    codes, totals = piles @ weights, piles.sum(axis=1)
    takes = np.full(len(piles), _NEVER, np.uint8)
    if taking.misere:  # Whoever faces the empty board has already won.
        takes[0] = 0
    one_from_each = np.eye(count, dtype=np.int8)
    for total in range(1, count * LARGEST_PILE + 1):  # A move leads to a smaller total.
        unsettled = np.flatnonzero(totals == total)
        for take in range(1, min(total, LARGEST_PILE) + 1):
            if not len(unsettled):
                break
            after = np.sort(piles[unsettled, None, :] - take * one_from_each, axis=2)
            answers = takes[codes.searchsorted(after @ weights)]
            wins = ((after[:, :, 0] >= 0) & (answers > taking.factor * take)).any(axis=1)
            takes[unsettled[wins]] = take
            unsettled = unsettled[~wins]
    return codes, takes
