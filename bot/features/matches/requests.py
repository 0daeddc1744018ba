"""Who is asking, and about which match."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bot.engine.turns import Asker
from bot.features.matches.match import Match
from bot.features.matches.venue import Venue
from bot.games.players import Computer, Human, Player
from bot.games.rules import Seat


@dataclass(frozen=True, slots=True)
class Caller:
    player: Human
    venue: Venue
    asked_at: datetime | None = None
    """When the request arrived, which may be well before a busy bot comes to it."""
    language: str | None = None
    """Their own."""

    @property
    def posts_in(self) -> str | None:
        """The language of what they post for others, where no server decides it."""
        return None if self.venue.in_server else self.language

    @property
    def guild_id(self) -> int:
        return self.venue.guild_id

    @property
    def asker(self) -> Asker:
        return Asker(self.player.id, self.guild_id)

    def may_see(self, match: Match) -> bool:
        is_player = self.player in match.players
        shown = match.venue.shows_to(self.venue, is_player)
        if match.kind.private:  # It follows its player into every conversation without a server.
            return is_player and (shown or match.guild_id == self.guild_id)
        if match.venue.is_guest and not match.outcome:  # A move made elsewhere could not be shown.
            return match.venue.channel_id == self.venue.channel_id
        return shown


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


def new_match(
    caller: Caller, opponent: Player | None, seat: Seat, now: datetime, **fields: Any
) -> Match:
    return Match(
        venue=caller.venue,
        players=(opponent, caller.player) if seat else (caller.player, opponent),
        host=seat,
        language=caller.language if isinstance(opponent, Computer) else caller.posts_in,
        created_at=now,
        changed_at=now,
        **fields,
    )
