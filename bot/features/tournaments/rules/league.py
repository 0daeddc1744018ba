"""A league is a Swiss or a round robin whose rounds open on a schedule."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from enum import StrEnum

from bot.features.matches.match import Match


class Every(StrEnum):
    DAY = "1 day"
    WEEK = "1 week"

    @property
    def length(self) -> timedelta:
        return timedelta(days=1 if self is Every.DAY else 7)

    def round_ends(self, began_at: datetime, now: datetime, zone: tzinfo) -> datetime:
        """For a round that opens now: at the local time at which the league began. One that opens
        late, as after downtime, still has at least half of its length."""
        local, rounds = began_at.astimezone(zone), max(1, (now - began_at) // self.length)
        while (end := (local + rounds * self.length).astimezone(UTC)) < now + self.length / 2:
            rounds += 1
        return end


def settled(legs: Sequence[Match], now: datetime) -> Match:
    """The last of a series' legs, when its round is over. Whoever has taken longer over the
    series loses it, so waiting can only count against the one who waits."""
    match = legs[-1]
    mover, other = match.player(match.turn), match.player(match.turn.other)
    by_mover, by_other = (
        sum((leg.time_taken(leg.seat_of(player), now) for leg in legs), timedelta())
        for player in (mover, other)
    )
    if by_other > by_mover and not match.unshown:
        return match.forfeit(now, match.turn.other)
    return match.run_out(now)
