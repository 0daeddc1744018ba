"""Finds the positions with four placed that cost the most search, for the book to hold.

The slowest known have their numbers on the corners of a rectangle. It is soon clear that Odd cannot
win them, but telling a draw from a loss can take more than a live search is allowed.
"""

import heapq
from collections.abc import Iterable
from itertools import combinations, permutations, product

from bot.engine.ntt.boards import NO_MOVE, Board, Placement, canonical
from bot.engine.ntt.search import DRAW, WIN, Search, new_table

KEPT = 32
"""How many positions the book holds for each shape of rectangle."""
_TABLE = 2**25


def rectangles() -> list[Board]:
    """One for each set of symmetric images, with a 1 on each corner."""
    sides = list(combinations(range(4), 2))
    corners = (
        bytes(cell // 4 in rows and cell % 4 in columns for cell in range(16))
        for rows, columns in product(sides, sides)
    )
    return sorted({canonical(board)[0] for board in corners})


def fillings(rectangle: Board) -> list[Board]:
    """Every distinct way to put two odd and two even numbers on its corners."""
    boards = set()
    for odd, even in product(combinations(range(1, 17, 2), 2), combinations(range(2, 17, 2), 2)):
        for numbers in map(iter, permutations(odd + even)):
            boards.add(canonical(bytes(corner and next(numbers) for corner in rectangle))[0])
    return sorted(boards)


def slowest(boards: Iterable[Board]) -> dict[Board, Placement]:
    """Book entries for the ``KEPT`` draws and losses that take the most nodes to prove."""
    proved = []
    for board in boards:
        search = Search(new_table(_TABLE))
        if not search.reaches(board, WIN)[0]:
            draws, move = search.reaches(board, DRAW)
            proved.append((search.spent, board, move if draws else NO_MOVE))
    return {board: move for _, board, move in heapq.nlargest(KEPT, proved)}
