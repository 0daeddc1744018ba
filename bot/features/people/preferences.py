"""What a person has chosen, for all servers."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.text import catalogues

DM_RETRIED_AFTER = timedelta(weeks=1)


class Turns(StrEnum):
    """Where a person is told of their turns and results."""

    CHANNEL = "channel"
    DM = "dm"
    OFF = "off"


class BoardStyle(StrEnum):
    SERVER = "server"
    PICTURE = "picture"
    TEXT = "text"
    PROSE = "prose"
    """Sentences, for a screen reader."""


@dataclass(frozen=True, slots=True)
class Preferences:
    turns: Turns = Turns.CHANNEL
    dm_closed_at: datetime | None = None
    """When Discord last refused a direct message to them."""
    language: str | None = None
    """``None`` follows Discord."""
    locale: str | None = None
    """Theirs in Discord, kept only to word the direct messages that they have asked for."""
    boards: BoardStyle = BoardStyle.SERVER
    game: str | None = None
    """The one that they last chose in ``/play``."""

    def own_language(self, locale: str | None = None) -> str:
        """``locale`` is that of the interaction, if one is being answered."""
        return catalogues.nearest(self.language or locale or self.locale or catalogues.SOURCE)

    def takes_dms(self, now: datetime) -> bool:
        closed = self.dm_closed_at is not None and now < self.dm_closed_at + DM_RETRIED_AFTER
        return self.turns is Turns.DM and not closed
