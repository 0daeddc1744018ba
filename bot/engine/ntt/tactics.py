"""What a person can read off the board, and Easy and Medium, who see no further than that."""

from functools import cache
from math import isqrt
from operator import itemgetter
from random import Random
from typing import NamedTuple

from bot.engine.ntt.boards import Board, Placement, after, placed, placements
from bot.games.ntt import Line, NttRules, lines

_SEES_A_WIN = 0.55
_SEES_A_THREAT = 0.4


class OpenLine(NamedTuple):
    line: Line
    gaps: list[int]
    need: int
    """What its empty cells must add up to."""


def open_lines(board: Board, gaps: int) -> list[OpenLine]:
    """The lines with exactly this many empty cells."""
    found = []
    target, all_lines = _geometry(len(board))
    for line, pick in all_lines:
        numbers = pick(board)
        if numbers.count(0) == gaps:
            empty = [cell for cell in line if not board[cell]]
            found.append(OpenLine(line, empty, target - sum(numbers)))
    return found


def wins(board: Board) -> list[OpenLine]:
    """The lines that the mover can complete now."""
    return [line for line in open_lines(board, 1) if _holds(board, placed(board), line.need)]


def threats(board: Board) -> list[OpenLine]:
    """The lines that the mover's opponent could complete, were it their turn."""
    return [line for line in open_lines(board, 1) if _holds(board, placed(board) + 1, line.need)]


def winning_moves(board: Board) -> list[Placement]:
    return sorted({(line.gaps[0], line.need) for line in wins(board)})


def safe_moves(board: Board) -> list[Placement]:
    """The moves after which the opponent has no line to complete."""
    forced = {line.gaps[0] for line in threats(board)}
    theirs = [n for n in range(2 - placed(board) % 2, len(board) + 1, 2) if n not in board]
    gifts = {
        (cell, line.need - number)
        for line in open_lines(board, 2)
        for cell in line.gaps
        for number in theirs
    }
    return [move for move in placements(board) if move not in gifts and forced <= {move[0]}]


def trap(board: Board) -> Placement | None:
    """A move that wins now, or else one that leaves the opponent no safe move."""
    if winning := winning_moves(board):
        return winning[0]
    options = sorted(safe_moves(board)) if board.count(0) > 2 else []
    return next((move for move in options if not safe_moves(after(board, move))), None)


def easy(board: Board, rng: Random) -> Placement:
    """Completes or blocks the lines that it notices, and never asks what a move gives away."""
    for line in wins(board):
        if rng.random() < _SEES_A_WIN:
            return line.gaps[0], line.need
    noticed = [line.gaps[0] for line in threats(board) if rng.random() < _SEES_A_THREAT]
    return rng.choice([move for move in placements(board) if not noticed or move[0] in noticed])


def medium(board: Board, rng: Random) -> Placement:
    """Misses no win, gives no line away and sets a trap when it can, but sees none coming."""
    return trap(board) or rng.choice(safe_moves(board) or placements(board))


def _holds(board: Board, turn: int, number: int) -> bool:
    """Whether the seat that moves with ``turn`` numbers placed still has ``number``."""
    return 1 <= number <= len(board) and number % 2 != turn % 2 and number not in board


@cache
def _geometry(area: int) -> tuple[int, list[tuple[Line, "itemgetter[tuple[int, ...]]"]]]:
    size = isqrt(area)
    return NttRules(size).target, [(line, itemgetter(*line)) for line in lines(size)]
