"""What the solvers say about positions and matches. A value is always for the player to move."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Generic

from bot.games.rules import M, Seat
from bot.text import Joined, Text, msg

NOTICEABLE = 0.02
"""With dice, a move that gives up this much of the chance is a mistake."""


class Value(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"
    """Not proved within the search's budget. The others are always proved."""
    CHANCE = "chance"
    """Every position with dice, a finished one too. An exact chance of winning goes with it."""

    @property
    def opposite(self) -> "Value":
        """The same position as the other player sees it."""
        return {Value.WIN: Value.LOSS, Value.LOSS: Value.WIN}.get(self, self)


@dataclass(frozen=True, slots=True)
class Solution(Generic[M]):
    value: Value
    best: tuple[M, ...]
    """Moves that keep a win or a draw, none for a loss, and a guess for an unknown value. With
    dice, those with the best chance."""
    chance: float | None = None
    """With dice, the chance of winning when both play best."""
    chances: Mapping[M, float] = field(default_factory=dict, hash=False)
    """With dice, the chance that each legal move gives its player."""

    @property
    def exact(self) -> bool:
        return self.value is not Value.UNKNOWN


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a move is good, told to the player who would make it."""

    text: Text
    working: Text = ""
    """A table or a sum to show in a fixed-width font, at most 30 characters wide."""
    within: int | None = None
    """For a win, where the solver knows: the most moves of their own that it takes."""


@dataclass(frozen=True, slots=True)
class Hint(Generic[M]):
    move: M
    value: Value
    explanation: Explanation
    chances: Mapping[M, float] = field(default_factory=dict, hash=False)
    """As in ``Solution``."""


@dataclass(frozen=True, slots=True)
class DiceTurn:
    """A roll, and the mover's chance at each step of the turn."""

    roll: int
    before_roll: float
    best: float
    worst: float
    """``best`` and ``worst`` are of the moves that the roll allowed."""
    played: float

    @property
    def lost_by_roll(self) -> float:
        """Below 0 for a lucky roll."""
        return self.before_roll - self.best

    @property
    def lost_by_choice(self) -> float:
        return self.best - self.played


@dataclass(frozen=True, slots=True)
class ReviewedMove(Generic[M]):
    seat: Seat
    move: M
    before: Value
    after: Value
    """Both values are for ``seat``."""
    better: Hint[M] | None = None
    """Given for each mistake."""
    dice: DiceTurn | None = None

    @property
    def judged(self) -> bool:
        return Value.UNKNOWN not in (self.before, self.after)

    @property
    def mistake(self) -> bool:
        if self.dice:
            return self.dice.lost_by_choice >= NOTICEABLE
        return self.judged and self.before is not self.after

    @property
    def at_stake(self) -> bool:
        """Whether there was something to lose."""
        if self.dice:
            return self.dice.best - self.dice.worst >= NOTICEABLE
        return self.judged and self.before is not Value.LOSS


@dataclass(frozen=True, slots=True)
class Review(Generic[M]):
    moves: tuple[ReviewedMove[M], ...]
    values: tuple[Value, ...]
    """For the first seat: at the start, and after each move."""
    chances: tuple[float, ...] = ()
    """With dice, the first seat's chance at the same moments, which are before the next roll."""

    @property
    def decisive(self) -> int | None:
        """The index of the last proved mistake, after which the value stood; with dice, of the
        costliest."""
        costs = [
            (move.dice.lost_by_choice if move.dice else 0, i)
            for i, move in enumerate(self.moves)
            if move.mistake
        ]
        return max(costs)[1] if costs else None

    def accuracy(self, seat: Seat) -> tuple[int, int]:
        """Of a seat's judged moves with something to lose: how many kept it, of how many."""
        tested = [move for move in self.moves if move.seat is seat and move.at_stake]
        return sum(not move.mistake for move in tested), len(tested)

    def lost_by_choices(self, seat: Seat) -> float:
        """With dice, the chance that a seat's moves gave up in all."""
        return sum(turn.lost_by_choice for turn in self._dice_turns(seat))

    def lost_by_rolls(self, seat: Seat) -> float:
        """The same for its own rolls; below 0 if they were lucky."""
        return sum(turn.lost_by_roll for turn in self._dice_turns(seat))

    def _dice_turns(self, seat: Seat) -> list[DiceTurn]:
        return [move.dice for move in self.moves if move.dice and move.seat is seat]


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The player to move after ``moves`` has a forced win, which one or two moves keep."""

    variant: str
    moves: tuple[str, ...] = ()


# Translators: {number} is such as 58.8.
_PERCENT = msg("{number}%")


def percent(chance: float) -> Text:
    """To a tenth. Only what is certain shows as 0% or 100%."""
    if chance in (0, 1):
        return whole_percent(chance)
    return _PERCENT(number=Decimal(f"{min(max(100 * chance, 0.1), 99.9):.1f}"))


def whole_percent(share: float) -> Text:
    return _PERCENT(number=round(100 * share))


def points(change: float) -> Text:
    """A change of chance in percentage points, with its sign."""
    size = Decimal(f"{abs(100 * change):.1f}")
    return Joined(("+" if change > 0 else "−", size), "") if size else "0"


def by_chance(chances: Mapping[M, float]) -> dict[Text, list[M]]:
    """The moves under each ``percent`` that occurs, best first."""
    groups: dict[Text, list[M]] = {}
    for move in sorted(chances, key=chances.__getitem__, reverse=True):
        groups.setdefault(percent(chances[move]), []).append(move)
    return groups
