"""What the leaderboards hold for a player, such as a rating."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum
from typing import ClassVar, NamedTuple

from bot.features.servers.days import Today
from bot.games.players import Human, Level
from bot.games.rules import Seat

PROVISIONAL_MATCHES = 10
RANKED_FOR = timedelta(days=30)
"""After their latest rated result, for a player whose rating is no longer provisional."""

_MU, _SIGMA, _BETA, _TAU = 25.0, 25 / 3, 25 / 6, 25 / 300
"""OpenSkill's defaults: a newcomer's skill and its uncertainty, the luck in a result, and how
much a skill may drift between two."""


class Table(StrEnum):
    """This feature's own leaderboards."""

    RATINGS = "ratings"
    COMPUTER = "computer"


class Record(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def after(self, seat: Seat, winner: Seat | None, times: int = 1) -> "Record":
        return Record(
            self.wins + times * (winner is seat),
            self.draws + times * (winner is None),
            self.losses + times * (winner is seat.other),
        )


NO_RESULTS = Record()


ENTRIES: dict[str, type["Entry"]] = {}
"""By their tables."""


@dataclass(frozen=True)
class Entry(ABC):
    """A feature adds a leaderboard by subclassing this. The defaults are a newcomer's."""

    table: ClassVar[str]
    seasonal: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        ENTRIES[cls.table] = cls

    @classmethod
    def lowest_listed(cls, today: Today) -> int | None:
        """Entries with a lower score have lapsed."""
        return None

    @property
    @abstractmethod
    def score(self) -> int:
        """The highest is listed first."""

    @abstractmethod
    def figures(self) -> dict[str, int]:
        """Its columns in a server's export."""


@dataclass(frozen=True)
class Rating(Entry):
    table = Table.RATINGS

    mu: float = _MU
    sigma: float = _SIGMA
    record: Record = NO_RESULTS

    @property
    def score(self) -> int:
        """The mean skill on a familiar scale. Unlike a cautious estimate, it never rises with a
        loss."""
        return round(1500 + 24 * (self.mu - _MU))

    @property
    def provisional(self) -> bool:
        return sum(self.record) < PROVISIONAL_MATCHES

    def figures(self) -> dict[str, int]:
        return {"rating": self.score, **self.record._asdict()}


def rate(
    first: Rating, second: Rating, winner: Seat | None, edge: float = 0.0
) -> tuple[Rating, Rating]:
    """Both ratings after a result. ``edge`` is the first seat's advantage in log-odds, which is
    counted as skill for this result only.

    This is OpenSkill's Plackett-Luce model for two players, and a test holds the two equal. The
    library's general form is too slow to follow a whole season for a void."""
    lent = edge * math.sqrt(first.sigma**2 + second.sigma**2 + 2 * _BETA**2)
    one, other = first.sigma**2 + _TAU**2, second.sigma**2 + _TAU**2
    spread = math.sqrt(one + other + 2 * _BETA**2)
    expected = 1 / (1 + math.exp((second.mu - first.mu - lent) / spread))
    surprise = (0.5 if winner is None else 1 - winner) - expected
    learnt = expected * (1 - expected) / spread**3
    return (
        Rating(
            first.mu + one / spread * surprise,
            math.sqrt(one * (1 - learnt * one**1.5)),
            first.record.after(Seat.FIRST, winner),
        ),
        Rating(
            second.mu - other / spread * surprise,
            math.sqrt(other * (1 - learnt * other**1.5)),
            second.record.after(Seat.SECOND, winner),
        ),
    )


@dataclass(frozen=True)
class ComputerResults(Entry):
    table = Table.COMPUTER

    easy: Record = NO_RESULTS
    medium: Record = NO_RESULTS
    hard: Record = NO_RESULTS

    def against(self, level: Level) -> Record:
        record: Record = getattr(self, level)
        return record

    def after(
        self, level: Level, seat: Seat, winner: Seat | None, times: int = 1
    ) -> "ComputerResults":
        return replace(self, **{level.value: self.against(level).after(seat, winner, times)})

    @property
    def score(self) -> int:
        """Orders by wins against Hard, then against Medium, then against Easy."""
        return (self.hard.wins * 10**6 + self.medium.wins) * 10**6 + self.easy.wins

    def figures(self) -> dict[str, int]:
        records = ((level, self.against(level)._asdict()) for level in Level)
        return {f"{level}_{k}": n for level, record in records for k, n in record.items()}


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    """Players with equal scores share one."""
    player: Human
    entry: Entry
    ranked: bool = True
    """A rating that is provisional or idle is not. It follows the others, and has no medal."""
