"""A server's day as whatever is daily counts it, which holds when its time zone changes."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone

DAY = timedelta(days=1)
_FURTHEST_WEST = timezone(timedelta(hours=-12))


@dataclass(frozen=True, slots=True)
class Today:
    day: date
    ends: datetime
    short_days: frozenset[date] = frozenset()
    """A change of time zone cut these short or skipped them, so missing one breaks no streak."""

    @property
    def last_full_day(self) -> date:
        """A streak is alive if it reaches this day."""
        return full_day_before(self.day, self.short_days)


def over_everywhere(now: datetime) -> date:
    """The latest day that has ended in every time zone."""
    return now.astimezone(_FURTHEST_WEST).date() - DAY


def full_day_before(day: date, short_days: Collection[date]) -> date:
    while (day := day - DAY) in short_days:
        pass
    return day
