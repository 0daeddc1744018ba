"""What time does to matches: deadlines, reminders, and the time owed after an outage."""

import logging
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.domain.guild import Shard
from bot.domain.match import Match, Status
from bot.services.ledger import CLOSED_CHALLENGES_KEPT, Ledger
from db import clocks, matches
from db.session import Session

LONGEST_PAUSE = timedelta(seconds=20)
"""A longer gap between heartbeats is an outage, such as a suspended machine."""
GRACE = timedelta(seconds=15)
"""Added to an outage, for players to notice that the bot is back."""
_MAYBE_UNSHOWN = timedelta(seconds=45)
"""How long before an outage a stored change may have been still on its way to Discord."""
_RETRY_AFTER = timedelta(minutes=1)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Tended:
    match: Match
    remind: bool = False


class ClockService:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._database = ledger.database
        self._up: set[Shard] = set()
        """The shards whose clocks run, because they are owed no time."""
        self._unbroken: set[Shard] = set()
        """The shards that have not gone down since their latest heartbeat began."""
        self._shown: set[Shard] = set()
        """The shards on which no crash or failed write can have left a board out of date."""

    def is_up(self, shard: Shard) -> bool:
        return shard in self._up

    def went_down(self, shard: Shard) -> None:
        self._up.discard(shard)
        self._unbroken.discard(shard)

    def interrupted(self) -> None:
        """The database has failed a request, which is an outage however brief it was."""
        for shards in (self._up, self._unbroken, self._shown):
            shards.clear()

    async def beat(self, shard: Shard) -> None:
        """Notes that the shard takes moves. After an outage it first gives back the lost time."""
        was_up, was_shown = shard in self._up, shard in self._shown
        self._unbroken.add(shard)

        async def job(session: Session) -> None:
            seen, now = await clocks.last_seen(session, shard), self._ledger.now()
            if seen and (not was_up or now - seen > LONGEST_PAUSE):
                lost = max(now - seen, timedelta()) + GRACE
                await clocks.extend_deadlines(session, shard, lost)
                if not was_shown:  # Discord asks for reconnections often, and they lose no edit.
                    await clocks.make_due(session, shard, seen - _MAYBE_UNSHOWN, now)
                log.info("Shard %d is back; its clocks gain %d s.", shard.id, lost.total_seconds())
            await clocks.beat(session, shard, now)

        try:
            await self._database.write(job)
        except BaseException:
            self.went_down(shard)
            self._shown.discard(shard)
            raise
        if shard in self._unbroken:
            self._up.add(shard)
            self._shown.add(shard)

    async def due(self, shard: Shard, limit: int) -> list[int]:
        now = self._ledger.now()
        return await self._database.read(lambda session: clocks.due(session, shard, now, limit))

    async def count_live(self, shard: Shard) -> int:
        return await self._database.read(lambda session: clocks.count_live(session, shard))

    async def tend(self, match_id: int, shard: Shard) -> Tended | None:
        """Does what is due, once, and returns the match to be shown as it now stands."""

        async def job(session: Session) -> Tended | None:
            now = self._ledger.now()
            match = await matches.load(session, match_id, to_change=True)
            if (
                not match
                or shard not in self._up
                or not await clocks.is_due(session, match_id, now)
            ):
                return None
            if match.status is Status.CLOSED and now >= match.changed_at + CLOSED_CHALLENGES_KEPT:
                await matches.remove(session, match_id)
                return None
            after, remind = match, False
            if match.deadline and now >= match.deadline and not match.computer_to_move:
                after = match.run_out(now)
            elif match.reminder_at and now >= match.reminder_at:
                after, remind = replace(match, reminded=True), True
            return Tended(await self._ledger.store(session, match, after), remind)

        return await self._database.write(job)

    async def try_later(self, match_id: int) -> None:
        """For a board that Discord could not take just now."""
        at = self._ledger.now() + _RETRY_AFTER
        await self._database.write(lambda session: clocks.look_by(session, match_id, at))
