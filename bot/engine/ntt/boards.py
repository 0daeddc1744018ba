"""Positions and moves in the compact form that the search and the book use."""

from collections.abc import Iterator
from functools import cache
from math import isqrt
from operator import itemgetter

from bot.games.ntt import symmetries

Board = bytes
"""``NttPosition.cells``, a byte each."""
Placement = tuple[int, int]
"""The index of a cell, and a number."""
NO_MOVE: Placement = (0, 0)


def placed(board: Board) -> int:
    return len(board) - board.count(0)


def placements(board: Board) -> list[Placement]:
    """The mover's options on an unfinished board, large numbers first."""
    empty = [cell for cell, number in enumerate(board) if not number]
    numbers = range(1 + placed(board) % 2, len(board) + 1, 2)
    return [(cell, number) for number in reversed(numbers) if number not in board for cell in empty]


def after(board: Board, move: Placement) -> Board:
    cell, number = move
    return board[:cell] + bytes([number]) + board[cell + 1 :]


def canonical(board: Board) -> tuple[Board, tuple[int, ...]]:
    """One board for all its symmetric images, and where on ``board`` each of its cells lies."""
    image, cells = max((pick(board), cells) for pick, cells in _images(len(board)))
    return bytes(image), cells


def distinct_children(board: Board) -> Iterator[tuple[Placement, Board]]:
    """Each move with the board after it, leaving out those that a symmetry repeats."""
    kept = [cells for pick, cells in _images(len(board)) if bytes(pick(board)) == board]
    for move in placements(board):
        if all(cells[move[0]] >= move[0] for cells in kept):
            yield move, after(board, move)


@cache
def _images(area: int) -> list[tuple["itemgetter[tuple[int, ...]]", tuple[int, ...]]]:
    return [(itemgetter(*cells), cells) for cells in symmetries(isqrt(area))]
