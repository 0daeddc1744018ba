"""Easy and Medium: players whose mistakes come from short sight."""

from random import Random

from bot.engine.ntt.boards import Board, Placement, placements
from bot.engine.ntt.tactics import safe_moves, threats, trap, wins

_SEES_A_WIN = 0.55
_SEES_A_THREAT = 0.4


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
