"""A position under study, with what the solver says of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.engine.solver import AnySolver
from bot.games.analysis import Value
from bot.games.rules import AnyRules


@dataclass(frozen=True, slots=True)
class Setup:
    rules: AnyRules
    moves: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Study:
    """The solver is asked only when a value is needed, and then once."""

    solver: AnySolver
    rules: AnyRules
    position: Any
    draw_will_do: bool = False

    @cached_property
    def values(self) -> dict[Any, Value]:
        return self.solver.score(self.position)

    @cached_property
    def right(self) -> list[Any]:
        """The moves that keep a win, or a draw if that will do or is all there is."""
        must_win = Value.WIN in self.values.values() and not self.draw_will_do
        enough = (Value.WIN,) if must_win else (Value.WIN, Value.DRAW)
        return [move for move in self.rules.moves(self.position) if self.values[move] in enough]

    def after(self, move: Any) -> Any:
        return self.rules.play(self.position, move)

    def fitting(self, patterns: Sequence["Pattern"]) -> list[Any]:
        """The legal moves that fit every one of ``patterns``."""
        legal = self.rules.moves(self.position)
        return [move for move in legal if all(fits(self, move) for fits in patterns)]


Pattern = Callable[[Study, Any], bool]
"""Something that a move does, as a test of whether this move does it."""
