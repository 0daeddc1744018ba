"""What the solvers say about positions and matches. A value is always for the player to move."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic

from bot.games.rules import M, Seat
from bot.text import Text


class Value(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"
    """Not proved within the search's budget. The other three are always proved."""

    @property
    def opposite(self) -> "Value":
        """The same position as the other player sees it."""
        return {Value.WIN: Value.LOSS, Value.LOSS: Value.WIN}.get(self, self)


@dataclass(frozen=True, slots=True)
class Solution(Generic[M]):
    value: Value
    best: tuple[M, ...]
    """Moves that keep a win or a draw, none for a loss, and a guess for an unknown value."""

    @property
    def exact(self) -> bool:
        return self.value is not Value.UNKNOWN


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a move is good, told to the player who would make it."""

    text: Text
    working: Text = ""
    """A table or a sum to show in a fixed-width font, at most 30 characters wide."""


@dataclass(frozen=True, slots=True)
class Hint(Generic[M]):
    move: M
    value: Value
    explanation: Explanation


@dataclass(frozen=True, slots=True)
class ReviewedMove(Generic[M]):
    seat: Seat
    move: M
    before: Value
    after: Value
    """Both values are for ``seat``."""
    better: Hint[M] | None = None
    """Given for each mistake."""

    @property
    def judged(self) -> bool:
        return Value.UNKNOWN not in (self.before, self.after)

    @property
    def mistake(self) -> bool:
        return self.judged and self.before is not self.after


@dataclass(frozen=True, slots=True)
class Review(Generic[M]):
    moves: tuple[ReviewedMove[M], ...]
    values: tuple[Value, ...]
    """For the first seat: at the start, and after each move."""

    @property
    def decisive(self) -> int | None:
        """The index of the last proved mistake, after which the value stood."""
        return max((i for i, move in enumerate(self.moves) if move.mistake), default=None)

    def accuracy(self, seat: Seat) -> tuple[int, int]:
        """Of a seat's judged moves with something to lose: how many kept it, of how many."""
        tested = [
            move
            for move in self.moves
            if move.seat is seat and move.judged and move.before is not Value.LOSS
        ]
        return sum(not move.mistake for move in tested), len(tested)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The player to move after ``moves`` has a forced win, which one or two moves keep."""

    variant: str
    moves: tuple[str, ...] = ()
