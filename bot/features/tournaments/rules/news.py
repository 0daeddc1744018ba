"""What a tournament's channel is told in a message of its own, since an edit notifies nobody."""

from enum import StrEnum


class News(StrEnum):
    MISSED = "missed"
    """The bot was away at the time of the start."""
    CANCELLED = "cancelled"
    BYES = "byes"
    """Somebody has no opponent in the round that was just paired."""
    CORRECTED = "corrected"
    """The podium has changed since it was announced."""
