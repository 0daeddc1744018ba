"""Where a match is played, and where a request comes from."""

from dataclasses import dataclass
from enum import StrEnum

NO_SERVER = 0
"""Stands for the server's id where there is none. Such matches belong to shard 0."""


class VenueKind(StrEnum):
    SERVER = "server"
    DIRECT = "direct"
    """One person's direct messages with the bot."""


@dataclass(frozen=True, slots=True)
class Venue:
    kind: VenueKind
    guild_id: int
    """Whose settings apply, and under which results are kept."""
    channel_id: int

    @classmethod
    def server(cls, guild_id: int, channel_id: int) -> "Venue":
        return cls(VenueKind.SERVER, guild_id, channel_id)

    @classmethod
    def direct(cls, channel_id: int) -> "Venue":
        return cls(VenueKind.DIRECT, NO_SERVER, channel_id)

    @property
    def in_server(self) -> bool:
        """Whether it has leaderboards and managers."""
        return self.kind is VenueKind.SERVER

    @property
    def has_opponents(self) -> bool:
        """Whether anyone is there to be challenged."""
        return self.kind is not VenueKind.DIRECT

    def shows_to(self, asking: "Venue", is_player: bool) -> bool:
        """Whether a match that is played here may be seen by someone who asks from there."""
        return self.guild_id == asking.guild_id and (is_player or self.in_server)
