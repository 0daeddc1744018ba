"""Whether a player is at the board, and what they have yet to be told."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.features.matches.venue import Venue

QUIET = timedelta(minutes=2)
"""Whoever has not touched a match for this long is away from it."""


class News(StrEnum):
    ACCEPTED = "accepted"
    BEGUN = "begun"
    """A match that the bot started by itself."""
    TURN = "turn"
    WARNING = "warning"
    RESULT = "result"


@dataclass(frozen=True, slots=True)
class Presence:
    seen_at: datetime | None = None
    """When they last touched the match."""
    told_at: datetime | None = None
    """When the notice that still stands was sent."""
    owed: News | None = None

    def away(self, at: datetime) -> bool:
        return self.seen_at is None or at - self.seen_at >= QUIET

    @property
    def has_answered(self) -> bool:
        """Whether they have come back since their notice, which has then done its work."""
        return bool(self.told_at and self.seen_at and self.seen_at >= self.told_at)


class Standing(NamedTuple):
    """Where a notice was posted."""

    venue: Venue
    message_id: int
