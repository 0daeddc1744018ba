"""Whether each shard's clocks run. ``ClockService`` keeps this up, and ``MatchStore`` asks it."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

from bot.features.matches.match import Match
from bot.features.notices import rules as notices
from bot.services import Service, Services
from db.shards import Shard


class State(Enum):
    INTERRUPTED = auto()
    """By a start or a failed write. Time is owed, and a stored change may never have been shown."""
    CUT_OFF = auto()
    """From Discord, which asks for reconnections often. Time is owed, but no edit was lost."""
    RUNNING = auto()


@dataclass(slots=True)
class Clocks:
    state: State = State.INTERRUPTED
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
    away: set[int] = field(default_factory=set)
    """The servers that were unavailable at the latest heartbeat."""
    gone_since: set[int] = field(default_factory=set)
    """The servers that have become unavailable since it began, even if they are back."""

    def stop(self, state: State) -> None:
        self.stops += 1
        if self.state is not State.INTERRUPTED:
            self.state = state

    def run_in(self, guild_id: int) -> bool:
        owed = guild_id in self.away or guild_id in self.gone_since
        return self.state is State.RUNNING and not owed


def is_overdue(match: Match, at: datetime) -> bool:
    passed = match.deadline is not None and at >= match.deadline
    return passed and not match.computer_to_move and not notices.clock_waits(match)


class ShardClocks(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.of: defaultdict[Shard, Clocks] = defaultdict(Clocks)

    def run_on(self, shard: Shard) -> bool:
        return self.of[shard].state is State.RUNNING

    def has_run_out(self, match: Match, received_at: datetime) -> bool:
        """Whether a request came too late, which it never does while the match is owed time.

        Ask in the transaction that loaded the match, or its deadline may have been extended since.
        """
        if match.kind.time_for_a_move or not is_overdue(match, received_at):
            return False
        return any(
            shard.holds(match.guild_id)
            and own.run_in(match.guild_id)
            and own.good_until is not None
            and received_at <= own.good_until
            for shard, own in self.of.items()
        )
