"""Whether each shard's clocks run. ``ClockService`` keeps this up, and ``MatchStore`` asks it."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from bot.features.matches.match import Match
from bot.services import Service, Services
from db.shards import Shard


@dataclass(slots=True)
class Clocks:
    running: bool = False
    """False from a start, a failed write or a lost gateway until the next heartbeat."""
    stops: int = 0
    """A heartbeat during which this grew does not start the clocks."""
    beat_at: datetime | None = None
    """The wall clock at the latest heartbeat, unless that failed."""
    good_until: datetime | None = None
    """How long that heartbeat vouches for the clocks. After it, the machine may have slept."""
    beat_done: float = 0.0
    """The monotonic clock at the end of the latest heartbeat that succeeded."""
    unanswered: dict[object, float] = field(default_factory=dict)
    """Since when, on the monotonic clock, each query of a sweep has been without an answer."""
    away: dict[int, datetime] = field(default_factory=dict)
    """The servers that were unavailable at the latest heartbeat, and since when."""
    gone_since: set[int] = field(default_factory=set)
    """The servers that have become unavailable since it began, even if they are back."""

    def stop(self) -> None:
        self.stops += 1
        self.running = False

    def run_at(self, moment: datetime) -> bool:
        return self.running and self.good_until is not None and moment <= self.good_until

    @property
    def stopped_servers(self) -> set[int]:
        return self.gone_since | self.away.keys()


class ShardClocks(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.of: defaultdict[Shard, Clocks] = defaultdict(Clocks)

    def has_run_out(self, match: Match, at: datetime) -> bool:
        """Whether its deadline had passed, which it never has while the match is owed time.

        Ask in the transaction that loaded the match, or its deadline may have been extended since.
        """
        if match.deadline is None or at < match.deadline or match.computer_to_move:
            return False
        return any(
            shard.holds(match.guild_id)
            and own.run_at(at)
            and match.guild_id not in own.stopped_servers
            for shard, own in self.of.items()
        )
