"""Perfect analysis by rating every move, which suits all of 3×3 and the second half of 4×4."""

from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

from bot.engine.ntt.boards import Board, Placement, placed, placements
from bot.engine.ntt.tactics import winning_moves
from bot.games.analysis import Solution, Value


class Rating(NamedTuple):
    """Of a move, for the player who makes it."""

    score: int
    """0 for a draw, and for a win, 1 + the cells still empty when the line is completed. A loss is
    the negative of the opponent's win."""
    slips: int = 0
    """The replies that give away the opponent's win or draw. They are counted only where they
    decide Hard's choice: for the safe moves of the best value, if that is no win."""


class Verdict(NamedTuple):
    """What is proved about a move, for the player who makes it."""

    value: Value
    within: int | None = None
    """For a win: how many moves of their own it takes at most, this one included."""
    hopeless: bool = False
    """Whether every other move loses too."""


class Analyst(ABC):
    """What the solver asks of the search. Every board given is unfinished."""

    def __init__(self) -> None:
        self._openings: dict[Board, list[Placement]] = {}
        """Hard's options in the first two turns, which take longest and come up most."""

    @abstractmethod
    def rate(self, board: Board, moves: list[Placement]) -> list[Rating]:
        """None of ``moves`` completes a line."""

    def solve(self, board: Board) -> Solution[Placement]:
        ratings = self._rate(board)
        ranked = sorted(ratings, key=lambda move: -ratings[move].score)
        value = _value(ratings[ranked[0]].score)
        if value is Value.LOSS:
            return Solution(value, ())
        return Solution(value, tuple(m for m in ranked if _value(ratings[m].score) is value))

    def score(self, board: Board) -> dict[Placement, Value]:
        return {move: _value(rating.score) for move, rating in self._rate(board).items()}

    def judge(self, board: Board, move: Placement) -> Verdict:
        ratings = self._rate(board)
        score = ratings[move].score
        within = (board.count(0) - score) // 2 + 1 if score > 0 else None
        return Verdict(_value(score), within, max(ratings.values()).score < 0)

    def best_move(self, board: Board, rng: Random) -> Placement:
        """Hard's move."""
        options = self._openings.get(board) or winning_moves(board) or self._best_moves(board)
        if placed(board) < 2:
            self._openings[board] = options
        return rng.choice(options)

    def _best_moves(self, board: Board) -> list[Placement]:
        """The quickest wins; else the safe moves with the most bad replies, then the longest."""
        merits = {
            move: (max(score, -1), slips, score)
            for move, (score, slips) in self._rate(board).items()
        }
        best = max(merits.values())
        return [move for move, merit in merits.items() if merit == best]

    def _rate(self, board: Board) -> dict[Placement, Rating]:
        ratings = dict.fromkeys(winning_moves(board), Rating(board.count(0)))
        others = [move for move in placements(board) if move not in ratings]
        ratings.update(zip(others, self.rate(board, others), strict=True))
        return ratings


def _value(score: int) -> Value:
    return Value.WIN if score > 0 else Value.LOSS if score < 0 else Value.DRAW
