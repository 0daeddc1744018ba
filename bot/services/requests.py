"""Who is asking, and about which match."""

from dataclasses import dataclass

from bot.domain.match import Match
from bot.domain.players import Human
from bot.domain.venue import Venue


@dataclass(frozen=True, slots=True)
class Caller:
    player: Human
    venue: Venue

    @property
    def guild_id(self) -> int:
        return self.venue.guild_id


@dataclass(frozen=True, slots=True)
class Ref:
    """A match as a request names it. A stamp or a version, where given, must still hold."""

    id: int
    stamp: int | None = None
    version: int | None = None

    @classmethod
    def to(cls, match: Match) -> "Ref":
        return cls(match.id, match.stamp, match.version)

    @property
    def latest(self) -> "Ref":
        """The same match, whatever has happened in it since."""
        return Ref(self.id, self.stamp)
