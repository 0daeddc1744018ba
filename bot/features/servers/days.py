"""A server's days and weeks, which follow its clocks across daylight saving.

Moments are returned in UTC. A time that the clocks skip comes as much later as they jumped, and
one that they repeat is its first occurrence.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

DAY = timedelta(days=1)
_FURTHEST_WEST = timezone(timedelta(hours=-12))


def day_of(moment: datetime, zone: tzinfo) -> date:
    return moment.astimezone(zone).date()


def at_hour(day: date, hour: int, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(hour), zone).astimezone(UTC)


def next_weekly(first: datetime, after: datetime, zone: tzinfo) -> datetime:
    """The next repeat of ``first``, on its weekday and at its local time, past ``after``.

    Give the first start of a weekly event, not its latest, which a skipped hour may have moved.
    """
    local = first.astimezone(zone)
    weeks = max(1, (after - first).days // 7)
    while (moment := (local + timedelta(weeks=weeks)).astimezone(UTC)) <= after:
        weeks += 1
    return moment


@dataclass(frozen=True, slots=True)
class Today:
    """A server's day as whatever is daily counts it, which holds when its time zone changes."""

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
