"""Two entrants who play a series, or one with a bye, who has the first seat, and how it ended."""

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import NamedTuple


class Result(StrEnum):
    FIRST_WON = "first-won"
    SECOND_WON = "second-won"
    DRAWN = "drawn"
    FIRST_FORFEITED = "first-forfeited"
    """Did not show up, or was withdrawn."""
    SECOND_FORFEITED = "second-forfeited"
    BOTH_FORFEITED = "both-forfeited"
    VOID = "void"
    """Cancelled by a moderator, or not playable through no fault of the two. Nobody scores."""
    BYE = "bye"
    SKIPPED = "skipped"
    """A round of a Swiss league that its one entrant sat out."""


class Effort(IntEnum):
    """How much of a contest a series was."""

    NONE = 0
    """Resigned before both had moved."""
    QUICK = 1
    FULL = 2


_PLAYED = frozenset({Result.FIRST_WON, Result.SECOND_WON, Result.DRAWN})
_FIRST_WINS = frozenset({Result.FIRST_WON, Result.SECOND_FORFEITED, Result.BYE})
_SECOND_WINS = frozenset({Result.SECOND_WON, Result.FIRST_FORFEITED})


class PairingKey(NamedTuple):
    """Unique within a tournament."""

    round: int
    order: int
    replay: int = 0


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int
    order: int
    """Its turn in the round. Both count from 1."""
    first: int
    """The number of the entrant who has the first seat, in the first leg if there are two."""
    second: int | None
    """``None`` for a bye, which has its result from the start."""
    result: Result | None = None
    replay: int = 0
    """From 1 for the further series of a knockout tie."""
    ended_at: datetime | None = None
    effort: Effort | None = None
    """These two are noted only in an arena."""

    @property
    def key(self) -> PairingKey:
        return PairingKey(self.round, self.order, self.replay)

    @property
    def entrants(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def is_open(self) -> bool:
        return self.result is None

    @property
    def was_played(self) -> bool:
        return self.result in _PLAYED

    @property
    def winner(self) -> int | None:
        """By play, by forfeit or by a bye."""
        if self.result in _FIRST_WINS:
            return self.first
        return self.second if self.result in _SECOND_WINS else None

    @property
    def absent(self) -> tuple[int, ...]:
        """Those who forfeited."""
        if self.result is Result.FIRST_FORFEITED:
            return self.entrants[:1]
        if self.result is Result.SECOND_FORFEITED:
            return self.entrants[1:]
        return self.entrants if self.result is Result.BOTH_FORFEITED else ()

    def opponent_of(self, number: int) -> int | None:
        return self.second if number == self.first else self.first

    def score(self, number: int) -> float:
        return 0.5 if self.result is Result.DRAWN else float(self.winner == number)

    def ended(self, result: Result) -> "Pairing":
        """With its series' result. An earlier one stands, unless it is the forfeit of someone who
        withdrew and the series was not lost after all, as when they had won its first leg.
        """
        ended = replace(self, result=result)
        overturns = self.absent and ended.was_played and ended.winner != self.winner
        return ended if self.is_open or overturns else self

    def forfeited_by(self, absent: Set[int]) -> "Pairing":
        """Unchanged if none of its entrants is among the absent."""
        if self.first in absent:
            both = self.second in absent
            return replace(self, result=Result.BOTH_FORFEITED if both else Result.FIRST_FORFEITED)
        return replace(self, result=Result.SECOND_FORFEITED) if self.second in absent else self


def bye(round: int, order: int, number: int) -> Pairing:
    return Pairing(round, order, number, None, Result.BYE)


class Seats(NamedTuple):
    """An entrant's seats so far. Of two entrants, the lesser is owed the first seat."""

    balance: int = 0
    """First seats less second seats."""
    latest: int = 0
    """1 if the latest was the first seat, and -1 if it was the second."""


def seats_so_far(pairings: Iterable[Pairing]) -> defaultdict[int, Seats]:
    """By entrant. Only a series that was played counts."""
    seats = defaultdict[int, Seats](Seats)
    for pairing in sorted(pairings, key=lambda pairing: pairing.key):
        if pairing.was_played:
            for number, seat in zip(pairing.entrants, (1, -1), strict=True):
                seats[number] = Seats(seats[number].balance + seat, seat)
    return seats


def seated(round: int, order: int, one: int, other: int, seats: dict[int, Seats]) -> Pairing:
    """Where neither is owed the first seat, ``one`` has it on every other pairing."""
    owed = seats[one] < seats[other] if seats[one] != seats[other] else (round + order) % 2 == 0
    return Pairing(round, order, one, other) if owed else Pairing(round, order, other, one)
