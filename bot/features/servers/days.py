"""A server's days and weeks, which follow its clocks across daylight saving.

Moments are returned in UTC. A time that the clocks skip comes as much later as they jumped, and
one that they repeat is its first occurrence.
"""

from datetime import UTC, date, datetime, time, timedelta, tzinfo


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
