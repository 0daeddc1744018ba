"""What time does to matches: deadlines, and the time owed after an outage."""

import logging
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from time import monotonic

from bot.features.matches import store as matches
from bot.features.matches.clocks import store as clocks
from bot.features.matches.clocks.shards import ShardClocks, State, is_overdue
from bot.features.matches.match import Match, Status
from bot.features.matches.saving import CLOSED_CHALLENGES_KEPT, MatchStore
from bot.services import Service, Services
from db.session import Session
from db.shards import Shard

LONGEST_PAUSE = timedelta(seconds=20)
"""A longer gap between heartbeats is an outage, such as a suspended machine."""
GRACE = timedelta(seconds=15)
"""Added to an outage, for players to notice that the bot is back."""
_MAYBE_UNSHOWN = timedelta(seconds=45)
"""How long before an outage a stored change may have been still on its way to Discord."""
_RETRY_AFTER = timedelta(minutes=1)

log = logging.getLogger(__name__)


class ClockService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._shards = services[ShardClocks]

    def is_up(self, shard: Shard) -> bool:
        """Whether its clocks run, and its heartbeats and the queries of its sweeps complete."""
        own = self._shards.of[shard]
        waited = monotonic() - min([own.beat_done, *own.unanswered.values()])
        return own.state is State.RUNNING and waited <= LONGEST_PAUSE.total_seconds()

    def went_down(self, shard: Shard) -> None:
        self._shards.of[shard].stop(State.CUT_OFF)

    def guild_went_down(self, shard: Shard, guild_id: int) -> None:
        self._shards.of[shard].gone_since.add(guild_id)

    def interrupted(self) -> None:
        """The database has failed a request, which is an outage however brief it was."""
        for own in self._shards.of.values():
            own.stop(State.INTERRUPTED)

    async def beat(self, shard: Shard, unavailable: Collection[int] = ()) -> None:
        """Notes that the shard takes moves. After an outage it first gives back the lost time.

        An ``unavailable`` server gets its time back at every heartbeat, so a restart forgets none.
        """
        own = self._shards.of[shard]
        state, stops, previous = own.state, own.stops, own.beat_at
        own.away = owed = own.away | own.gone_since | set(unavailable)
        own.gone_since = set()

        async def job(session: Session) -> datetime:
            seen, now = await clocks.last_seen(session, shard), self._now()
            if previous and previous - now > LONGEST_PAUSE:
                await clocks.bring_forward(session, shard, now, previous - now - GRACE)
                log.warning("The system's clock went back %d s.", (previous - now).total_seconds())
            gap = max(now - (seen or now), timedelta())
            if seen and (state is not State.RUNNING or gap > LONGEST_PAUSE):
                lost = gap + GRACE
                await clocks.extend_deadlines(session, shard, lost)
                if state is State.INTERRUPTED:
                    await clocks.make_due(session, shard, seen - _MAYBE_UNSHOWN, now)
                log.info("Shard %d is back; its clocks gain %d s.", shard.id, lost.total_seconds())
            else:
                await clocks.extend_deadlines_in(session, unavailable, gap)
                await clocks.extend_deadlines_in(session, owed - set(unavailable), gap + GRACE)
            await clocks.beat(session, shard, now)
            return now

        try:
            own.beat_at = await self._database.write(job)
        except BaseException:
            own.stop(State.INTERRUPTED)
            own.beat_at = own.good_until = None
            raise
        own.good_until = own.beat_at + LONGEST_PAUSE
        own.away, own.beat_done = set(unavailable), monotonic()
        if own.stops == stops:
            own.state = State.RUNNING

    async def due(self, shard: Shard, limit: int) -> list[int]:
        own, now = self._shards.of[shard], self._now()
        away = own.away | own.gone_since
        own.unanswered.setdefault("due", monotonic())  # It stays through failures.
        found = await self._database.read(lambda s: clocks.due(s, shard, now, limit, away))
        own.unanswered.pop("due", None)
        return found

    async def count_live(self, shard: Shard) -> int:
        return await self._database.read(lambda session: clocks.count_live(session, shard))

    async def overdue(self, shard: Shard, within: float = 0) -> list[int]:
        """Now, or in that many seconds."""
        by = self._now() + timedelta(seconds=within)
        return await self._database.read(lambda session: clocks.overdue(session, shard, by))

    async def run_out(self, match_ids: Sequence[int], shard: Shard) -> None:
        """Stores their results in one commit, and leaves them due, to be shown by ``tend``."""

        async def job(session: Session) -> None:
            now = self._now()
            found = await matches.load_all_to_change(session, match_ids)
            own = (match for match in found if shard.holds(match.guild_id))
            late = [match for match in own if self._shards.has_run_out(match, now)]
            await self._store.run_out_all(session, late)

        await self._database.write(job)

    async def tend(self, match_id: int, shard: Shard) -> Match | None:
        """Does what is due, once, and returns the match to be shown as it now stands."""
        own = self._shards.of[shard]

        async def job(session: Session) -> Match | None:
            now = self._now()
            match = await matches.load(session, match_id, to_change=True)
            if (
                not match
                or not own.run_in(match.guild_id)
                or not await clocks.is_due(session, match_id, now)
            ):
                return None
            if match.status is Status.CLOSED and now >= match.changed_at + CLOSED_CHALLENGES_KEPT:
                await matches.remove(session, match_id)
                return None
            after = match
            if is_overdue(match, now):
                own_way = self._store.at_deadline.get(type(match.kind))
                after = (
                    await own_way(session, match, now) if own_way else self._store.ran_out(match)
                )
            return await self._store.save(session, match, after)

        own.unanswered[job] = monotonic()
        try:
            return await self._database.write(job, brief=True)
        finally:
            del own.unanswered[job]

    async def try_later(self, match_id: int) -> None:
        """For a board that Discord could not take just now."""
        at = self._now() + _RETRY_AFTER
        await self._database.write(lambda session: clocks.look_by(session, match_id, at))
