"""How long people may take."""

from datetime import timedelta
from enum import StrEnum

IDLE_LIMIT = timedelta(weeks=1)
"""A match against the computer has no clock, and closes after this long without a move."""


class Clock(StrEnum):
    # Minutes for each player in each leg, and the seconds that each of their moves adds.
    ONE_PLUS_TWO = "1+2"
    THREE_PLUS_TWO = "3+2"
    TEN_PLUS_FIVE = "10+5"
    # The time for each move.
    ONE_MINUTE = "1 minute"
    FIVE_MINUTES = "5 minutes"
    ONE_HOUR = "1 hour"
    ONE_DAY = "1 day"
    THREE_DAYS = "3 days"

    @property
    def length(self) -> timedelta:
        """For each move, or for the whole match if the clock has an ``increment``."""
        return timedelta(minutes=_MINUTES[self][0])

    @property
    def increment(self) -> timedelta | None:
        seconds = self.partition("+")[2]
        return timedelta(seconds=int(seconds)) if seconds else None

    @property
    def warns_ahead(self) -> timedelta | None:
        """How long before the deadline the last warning comes."""
        minutes = _MINUTES[self][1]
        return timedelta(minutes=minutes) if minutes else None

    @property
    def challenge_lasts(self) -> timedelta:
        """Short where a late acceptance would find the challenger gone."""
        return timedelta(minutes=_MINUTES[self][2])


# The length, the time after the last warning, and the time for a challenge.
_MINUTES = {
    Clock.ONE_PLUS_TWO: (1, 0, 10),
    Clock.THREE_PLUS_TWO: (3, 0, 10),
    Clock.TEN_PLUS_FIVE: (10, 0, 10),
    Clock.ONE_MINUTE: (1, 0, 10),
    Clock.FIVE_MINUTES: (5, 0, 10),
    Clock.ONE_HOUR: (60, 10, 60),
    Clock.ONE_DAY: (24 * 60, 3 * 60, 24 * 60),
    Clock.THREE_DAYS: (3 * 24 * 60, 12 * 60, 24 * 60),
}
