"""Where a match is played, and where a request comes from."""

from dataclasses import dataclass
from enum import StrEnum

from bot.games.players import NO_SERVER


class VenueKind(StrEnum):
    SERVER = "server"
    DIRECT = "direct"
    """One person's direct messages with the bot."""
    GUEST = "guest"
    """A DM or a group DM into which somebody has brought the app on their account."""
    GUEST_IN_SERVER = "guest-in-server"
    """The same in a server that has not added the app. Only the channel is known, as in a DM."""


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

    @classmethod
    def guest(cls, channel_id: int, in_server: bool = False) -> "Venue":
        kind = VenueKind.GUEST_IN_SERVER if in_server else VenueKind.GUEST
        return cls(kind, NO_SERVER, channel_id)

    @property
    def in_server(self) -> bool:
        """Whether it has ratings, leaderboards and managers."""
        return self.kind is VenueKind.SERVER

    @property
    def is_guest(self) -> bool:
        """Whether the bot can only answer there, and never post or edit by itself."""
        return self.kind in (VenueKind.GUEST, VenueKind.GUEST_IN_SERVER)

    @property
    def conversation(self) -> int | None:
        """The one channel whose results are shown here, if the others are strangers to it."""
        return self.channel_id if self.is_guest else None

    @property
    def has_opponents(self) -> bool:
        """Whether anyone is there to be challenged."""
        return self.kind is not VenueKind.DIRECT

    def shows_to(self, asking: "Venue", is_player: bool) -> bool:
        """Whether a match that is played here may be seen by someone who asks from there."""
        if self.is_guest or asking.is_guest:
            in_own_dm = self.is_guest and is_player and asking.kind is VenueKind.DIRECT
            return in_own_dm or self.channel_id == asking.channel_id
        return self.guild_id == asking.guild_id and (is_player or self.in_server)
