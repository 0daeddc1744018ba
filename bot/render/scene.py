"""Everything that a picture or a text board shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.games.analysis import Value
from bot.games.notation import Cell
from bot.games.outcome import Outcome
from bot.games.rules import AnyRules


@dataclass(frozen=True, slots=True)
class Picked:
    """A half-made move: what the player to move has tapped so far."""

    cells: tuple[Cell, ...] = ()
    """A cell in Numerical Tic-Tac-Toe; a chip, or the cells of a whole row or column, in TacTix."""
    number: int | None = None
    """A number in Numerical Tic-Tac-Toe."""
    pile: int | None = None
    """A pile in Nim, counted from 0."""


_NOTHING = Picked()


@dataclass(frozen=True, slots=True)
class Scene:
    rules: AnyRules
    position: Any
    moves: tuple[Any, ...] = ()
    """The moves that led from ``rules.start()`` to ``position``; none for a typed position."""
    first_mark: str = "x"
    """The first seat's mark, "x" or "o", in games where players have one."""
    outcome: Outcome | None = None
    """How the match ended, which the position alone does not tell after a resignation."""
    hint: Any = None
    """A legal move to mark on the board."""
    values: Mapping[Any, Value] | None = None
    """The value of every legal move, for the player who makes it."""
    picked: Picked | None = None
    chances: Mapping[Any, float] | None = None
    """With dice, the chance that each legal move gives. Set it through ``with_chances``."""

    def with_chances(self, chances: Mapping[Any, float], best: Collection[Any]) -> "Scene":
        """The best moves are drawn as winning ones are, and the others as losing ones."""
        values = {move: Value.WIN if move in best else Value.LOSS for move in chances}
        return replace(self, values=values, chances=chances)

    @property
    def half_move(self) -> Picked:
        """What is picked, which may be nothing."""
        return self.picked or _NOTHING
