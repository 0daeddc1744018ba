"""What the solver asks of the search, whichever the size of the board."""

from random import Random
from typing import NamedTuple, Protocol

from bot.engine.ntt.boards import Board, Placement
from bot.games.analysis import Solution, Value


class Verdict(NamedTuple):
    """What is proved about a move, for the player who makes it."""

    value: Value
    within: int | None = None
    """For a win: how many moves of their own it takes at most, this one included."""
    hopeless: bool = False
    """Whether every other move loses too."""


class Analyst(Protocol):
    """Every board given is unfinished."""

    def solve(self, board: Board) -> Solution[Placement]: ...

    def score(self, board: Board) -> dict[Placement, Value]: ...

    def judge(self, board: Board, move: Placement) -> Verdict: ...

    def best_move(self, board: Board, rng: Random) -> Placement:
        """Hard's move."""
