"""The score of every 3×3 position, in NumPy tables of about a megabyte in all.

A board's *pattern* says which cells are empty, odd and even. A pattern has one table, which it
shares with its symmetric images. A row is an order of odd numbers on its odd cells, and a column
one of even numbers on its even cells, both as ``permutations`` lists them. So the orders that
differ only in the last cell lie together, and a move to that cell is the best of a short run.
"""

from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from bot.engine.ntt.analyst import Analyst, Rating
from bot.engine.ntt.boards import Board, Placement, after, canonical, placed, placements
from bot.games.ntt import NttRules, lines

Cells = tuple[int, ...]
Scores = NDArray[np.int8]

_TARGET = NttRules(3).target
_PATTERN = bytes(number and 2 - number % 2 for number in range(256))
_ORDERS = [
    [list(permutations(range(1 + seat, 10, 2), count)) for count in range(6)] for seat in range(2)
]
"""``[seat][count]``"""
_PLACE = {order: i for seat in _ORDERS for orders in seat for i, order in enumerate(orders)}


class Tabled(Analyst):
    def rate(self, board: Board, moves: list[Placement]) -> list[Rating]:
        children = [after(board, move) for move in moves]
        scores = [-score(child) for child in children]
        left, best = board.count(0) - 1, max(scores, default=0)
        least = 0 if best == 0 else 1 - left
        return [
            Rating(found, _slips(child, found) if best <= 0 and found >= least else 0)
            for child, found in zip(children, scores, strict=True)
        ]


def score(board: Board) -> int:
    """For the mover, as ``Rating`` defines it."""
    table, odd, even = _layout(board.translate(_PATTERN))
    number = board.__getitem__
    return int(table.item(_PLACE[tuple(map(number, odd))], _PLACE[tuple(map(number, even))]))


def _slips(child: Board, found: int) -> int:
    return sum(score(after(child, reply)) >= (found == 0) for reply in placements(child))


@cache
def _layout(pattern: Board) -> tuple[Scores, Cells, Cells]:
    """Its table, and its odd and even cells in the order that the table has them."""
    image, cells = canonical(pattern)
    odd, even = (tuple(cell for cell in cells if pattern[cell] == mark) for mark in (1, 2))
    return _solve(image), odd, even


@cache
def _solve(pattern: Board) -> Scores:
    odd, even = (tuple(cell for cell in range(9) if pattern[cell] == mark) for mark in (1, 2))
    shape = len(_ORDERS[0][len(odd)]), len(_ORDERS[1][len(even)])
    seat, empty = placed(pattern) % 2, [cell for cell in range(9) if not pattern[cell]]
    theirs = np.full(shape, 9 if empty else 0, np.int8)
    for cell in empty:
        child = after(pattern, (cell, 1 + seat))
        if seat:
            options = _arranged(child, odd, (*even, cell)).reshape(*shape, -1).transpose(2, 0, 1)
        else:
            options = _arranged(child, (*odd, cell), even).reshape(shape[0], -1, shape[1])
            options = options.transpose(1, 0, 2)
        for option in options:
            np.minimum(theirs, option, out=theirs)
    table = -theirs
    for line in lines(3):
        if all(pattern[cell] for cell in line):
            complete = _sums(0, odd, line)[:, None] == _TARGET - _sums(1, even, line)
            table[complete] = -1 - len(empty)
    return table


def _arranged(pattern: Board, odd: Cells, even: Cells) -> Scores:
    """The pattern's table, for its cells in another order."""
    table, its_odd, its_even = _layout(pattern)
    rows = _reordered(0, tuple(map(odd.index, its_odd)))
    return table.take(rows, 0).take(_reordered(1, tuple(map(even.index, its_even))), 1)


@cache
def _reordered(seat: int, places: Cells) -> NDArray[np.intp]:
    orders = _ORDERS[seat][len(places)]
    return np.array([_PLACE[tuple(map(order.__getitem__, places))] for order in orders])


def _sums(seat: int, cells: Cells, line: Cells) -> Scores:
    """What each order of the seat's numbers on its ``cells`` adds to the line."""
    return _sums_where(seat, tuple(cell in line for cell in cells))


@cache
def _sums_where(seat: int, counted: tuple[bool, ...]) -> Scores:
    return np.array(_ORDERS[seat][len(counted)], np.int8) @ np.array(counted, np.int8)
