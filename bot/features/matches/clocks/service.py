"""What time does to matches: deadlines, and the time owed after an outage."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime, timedelta
from time import monotonic

from bot.features.matches import store as matches
from bot.features.matches.board_rows import redraw_row
from bot.features.matches.clocks import store
from bot.features.matches.clocks.shards import ShardClocks
from bot.features.matches.match import Match
from bot.features.matches.saving import MatchStore
from bot.outbox import Row
from bot.services import Service, Services
from db.session import Session
from db.shards import Shard

LONGEST_PAUSE = timedelta(seconds=20)
"""A longer gap between heartbeats is an outage, such as a suspended machine."""

GRACE = timedelta(seconds=15)
"""Added to an outage, for players to notice that the bot is back."""

_SOON = timedelta(hours=1)

log = logging.getLogger(__name__)


class ClockService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._shards = services[ShardClocks]
        self.resumed: list[Callable[[Match, timedelta], Iterable[Row]]] = []
        """Each says what is owed for a clock that runs again after an outage of that length."""

    def is_up(self, shard: Shard) -> bool:
        """Whether its clocks run, and its heartbeats and the queries of its sweeps complete."""
        own = self._shards.of[shard]
        waited = monotonic() - min([own.beat_done, *own.unanswered.values()])
        return own.running and waited <= LONGEST_PAUSE.total_seconds()

    def went_down(self, shard: Shard) -> None:
        self._shards.of[shard].stop()

    def guild_went_down(self, shard: Shard, guild_id: int) -> None:
        self._shards.of[shard].gone_since.add(guild_id)

    def interrupted(self) -> None:
        """The database has failed a request, which is an outage however brief it was."""
        for own in self._shards.of.values():
            own.stop()

    async def beat(self, shard: Shard, unavailable: Collection[int] = ()) -> None:
        """Notes that the shard takes moves. After an outage it first gives back the lost time.

        An ``unavailable`` server gets its time back at every heartbeat, so a restart forgets none.
        """
        own = self._shards.of[shard]
        running, stops, previous = own.running, own.stops, own.beat_at
        own.away = dict.fromkeys({*own.gone_since, *unavailable}, self._now()) | own.away
        own.gone_since, back = set(), own.away.keys() - set(unavailable)

        async def job(session: Session) -> datetime:
            seen, now = await store.last_seen(session, shard), self._now()
            if previous and previous - now > LONGEST_PAUSE:
                await store.bring_forward(session, shard, now, previous - now - GRACE)
                log.warning("The system's clock went back %d s.", (previous - now).total_seconds())
            gap = max(now - (seen or now), timedelta())
            if seen and (not running or gap > LONGEST_PAUSE):
                lost = gap + GRACE
                await store.extend_deadlines(session, shard, lost)
                await self._resume(session, shard, gap)
                log.info("Shard %d is back; its clocks gain %d s.", shard.id, lost.total_seconds())
            else:
                await store.extend_deadlines(session, shard, gap, unavailable)
                await store.extend_deadlines(session, shard, gap + GRACE, back)
            for guild_id in back:
                await self._resume(session, shard, now - own.away[guild_id], [guild_id])
            await store.beat(session, shard, now)
            return now

        try:
            own.beat_at = await self._database.write(job)
        except BaseException:
            own.stop()
            own.beat_at = own.good_until = None
            raise
        own.good_until, own.beat_done = own.beat_at + LONGEST_PAUSE, monotonic()
        own.away = {guild_id: own.away[guild_id] for guild_id in unavailable}
        own.running = own.stops == stops

    async def count_live(self, shard: Shard) -> int:
        return await self._database.read(lambda session: store.count_live(session, shard))

    async def overdue(self, shard: Shard) -> list[int]:
        own = self._shards.of[shard]
        own.unanswered.setdefault("overdue", monotonic())  # It stays through failures.
        found = await self._database.read(lambda s: store.overdue(s, shard, self._now()))
        own.unanswered.pop("overdue", None)
        return found

    async def run_out(self, match_ids: Sequence[int], shard: Shard) -> None:
        """Stores, in one commit, what their deadlines do to those of them whose clocks run."""
        own = self._shards.of[shard]

        async def job(session: Session) -> None:
            found = await matches.load_all_to_change(session, match_ids)
            await self._store.run_out(session, await self._store.late(session, found, self._now()))

        own.unanswered[job] = monotonic()
        try:
            await self._database.write(job)
        finally:
            del own.unanswered[job]

    async def _resume(
        self, session: Session, shard: Shard, outage: timedelta, only: list[int] | None = None
    ) -> None:
        """Shows the new deadlines, where the outage was long or they are near."""
        if outage <= LONGEST_PAUSE:
            return
        now, rows = self._now(), []
        for match in await store.on_the_clock(session, shard, only):
            if match.deadline and (outage >= _SOON or match.deadline - now <= _SOON):
                rows.append(redraw_row(match, now))
                rows += (row for owed in self.resumed for row in owed(match, outage))
        await self._outbox.add(session, rows)
