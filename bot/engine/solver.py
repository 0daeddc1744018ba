"""The one interface that the levels, hints, review, puzzles and ``nttbot solve`` share."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol, TypeVar

from bot.games.analysis import Explanation, Solution, Value
from bot.games.players import Level
from bot.games.rules import M, Position

P = TypeVar("P", bound=Position, contravariant=True)


class Solver(Protocol[P, M]):
    """Solves one variant.

    Every method but ``is_quick`` may search, so it belongs in the executor. Each is safe to call
    from several threads, and stops at a budget of nodes that takes under five seconds.
    """

    def is_quick(self, position: P) -> bool:
        """Whether the other methods would answer within milliseconds.

        Runs on the event loop, so it neither searches, waits on a search nor imports numba.
        """

    def solve(self, position: P) -> Solution[M]:
        """The position's value. A finished position has one too, and no moves."""

    def score(self, position: P) -> dict[M, Value]:
        """What each legal move leads to, for the player who makes it."""

    def choose(self, position: P, level: Level, rng: Random) -> M:
        """The computer's move in an unfinished position, after the roll if there is one."""

    def explain(self, position: P, move: M) -> Explanation:
        """Why ``move``, one that Hard might choose, is worth playing."""


AnySolver = Solver[Any, Any]
SolverFor = Callable[[Any], AnySolver]
"""Gives the solver of one of a game's variants, and is cheap, like ``is_quick``.

A game's module ``solver`` makes one with ``create(memory)``, which loads and solves nothing.
``memory`` is the cap in bytes for all games together.
"""
