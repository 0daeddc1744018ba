"""The one way that matches are read and stored, so that no caller can forget a consequence."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.matches import errors
from bot.features.matches import store as matches
from bot.features.matches.clocks import store as clocks
from bot.features.matches.clocks.shards import ShardClocks
from bot.features.matches.match import Match, Status
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.series import Leg
from bot.features.matches.touches import Touches
from bot.features.notices import rules as notices
from bot.features.ratings import stakes
from bot.features.ratings.results import record_result, record_results
from bot.features.servers import store as guilds
from bot.games.rules import ROLLS
from db.database import Database
from db.session import Session

COMPUTER_PATIENCE = timedelta(seconds=10)
"""After this long the sweeper checks that somebody is working on the computer's move."""
CLOSED_CHALLENGES_KEPT = timedelta(days=1)
THREAD_KEPT_OPEN = timedelta(minutes=1)
"""After the end, for a rematch, and for a restart to redraw the result."""
_TAP_POSTS_WITHIN = timedelta(seconds=1)

Transition = Callable[[Match, datetime], Match]
Check = Callable[[Session, Match], Awaitable[None]]
Follower = Callable[[Session, Sequence[Match]], Awaitable[None]]


class MatchStore:
    def __init__(
        self, database: Database, now: Callable[[], datetime], shards: ShardClocks
    ) -> None:
        self.database = database
        self.now = now
        self._shards = shards
        self.touches = Touches()
        self.followers: list[Follower] = []
        """Each decides what follows finished matches, in the transaction that finishes them."""

    async def get(self, caller: Caller, ref: Ref) -> Match:
        return await self.database.read(
            lambda session: self.fetch(session, caller, ref), brief=True
        )

    async def change(
        self, caller: Caller, ref: Ref, transition: Transition, check: Check | None = None
    ) -> Match:
        """``check`` sees the changed match before it is saved, and may refuse it."""

        async def job(session: Session) -> Match | None:
            match = await self.fetch(session, caller, ref, to_change=True)
            if caller.asked_at and self._shards.has_run_out(match, caller.asked_at):
                await self.save(session, match, self.ran_out(match))
                await clocks.look_by(session, match.id, self.now())  # So that it is shown.
                return None
            changed = transition(match, self.now())
            if check:
                await check(session, changed)
            return match if changed == match else await self.save(session, match, changed)

        if (changed := await self.database.write(job, brief=True)) is None:
            raise errors.TooLate
        return changed

    async def fetch(
        self, session: Session, caller: Caller, ref: Ref, to_change: bool = False
    ) -> Match:
        """The match, if the caller may see it from where they are."""
        match = await matches.load(session, ref.id, to_change)
        if not match or ref.stamp not in (None, match.stamp) or not caller.may_see(match):
            raise errors.NoSuchMatch
        if ref.version not in (None, match.version):
            match.live_seat(caller.player)  # Either of its refusals says more than Outdated.
            raise errors.Outdated
        return match

    async def add(self, session: Session, match: Match) -> Match:
        await guilds.still_used(session, match.guild_id)
        match = notices.at_start(_with_roll(match))
        return replace(match, id=await matches.add(session, match, self._due(match)))

    async def save(self, session: Session, before: Match, after: Match) -> Match:
        """Saves a change. The change that finishes a match also moves the leaderboards."""
        after = notices.after_change(before, after)
        finishes = after.status is Status.FINISHED and before.status is not Status.FINISHED
        if finishes:
            after = await self._finish(session, before, after)
        after = _with_roll(after)
        await matches.save(session, before, after, self._due(after))
        for follow in self.followers if finishes else ():
            await follow(session, [after])
        return after

    def ran_out(self, match: Match) -> Match:
        """What its deadline does to it, which may depend on whether the mover has seen the turn."""
        return self.touches.onto(match).run_out(self.now())

    async def run_out_all(self, session: Session, late: Sequence[Match]) -> None:
        """Stores what their deadlines do to many matches, and leaves them due, to be shown."""
        for guild_id in sorted({match.guild_id for match in late}):  # In order, or two deadlock.
            await session.lock(guild_id)
        now, late = self.now(), sorted(late, key=lambda match: match.id)
        ran_out = [notices.after_change(match, self.ran_out(match)) for match in late]
        changes = list(zip(late, ran_out, strict=True))
        ended = await record_results(session, await stakes.unless_habits(session, changes, now))
        await matches.save_all(session, list(zip(late, ended, strict=True)), now)
        for follow in self.followers:  # No second leg is added, since a timeout forfeits that too.
            await follow(session, [match for match in ended if match.status is Status.FINISHED])

    async def _finish(self, session: Session, before: Match, after: Match) -> Match:
        await session.lock(after.guild_id)
        now = self.now()  # Under the lock, so that the history lists results as they counted.
        (after,) = await stakes.unless_habits(session, [(before, after)], now)
        after = await record_result(session, replace(after, changed_at=now))
        if after.result is None:
            second = await self.add(session, after.second_leg(now))
            after = replace(after, leg=Leg(1, second.id))
        return after

    def _due(self, match: Match) -> datetime | None:
        if match.unposted:
            # The tap that ended a first leg usually posts the second at once.
            return self.now() + (
                _TAP_POSTS_WITHIN if match.leg and match.leg.other_id else timedelta()
            )
        if match.computer_to_move:
            return self.now() + COMPUTER_PATIENCE
        moments = [match.deadline, notices.due_at(match)]
        if match.status is Status.CLOSED:
            moments.append(match.changed_at + CLOSED_CHALLENGES_KEPT)
        if match.outcome and match.thread_id:
            moments.append(match.changed_at + THREAD_KEPT_OPEN)
        return min(filter(None, moments), default=None)


def _with_roll(match: Match) -> Match:
    """The die is rolled as the turn is stored, so nobody sees a roll that a restart could lose."""
    return match.rolled(secrets.choice(ROLLS)) if match.awaits_roll else match
