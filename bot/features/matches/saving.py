"""The one way that matches are read and stored, so that no caller can forget a consequence."""

import secrets
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.matches import errors
from bot.features.matches import store as matches
from bot.features.matches.clocks import store as clocks
from bot.features.matches.clocks.shards import ShardClocks
from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match, Status
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.series import Leg
from bot.features.matches.touches import Touches
from bot.features.notices import rules as notices
from bot.games.rules import ROLLS
from bot.outbox import Row
from bot.services import Service, Services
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
Settler = Callable[[Session, Sequence[tuple[Match, Match]]], Awaitable[list[Match]]]
AtDeadline = Callable[[Session, Match, datetime], Awaitable[Match]]


class MatchStore(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shards = services[ShardClocks]
        self.starters: list[Callable[[Session, Match], Awaitable[None]]] = []
        """Each is told of a new match, in the transaction that adds it."""
        self.at_deadline: dict[type[Kind], AtDeadline] = {}
        """For the kinds whose deadline does something else than end the match."""
        self.settlers: list[Settler] = []
        """Each takes matches before and after their ends, and returns what is to be stored."""
        self.owing: list[Callable[[Match | None, Match], Iterable[Row]]] = []
        """Each says what a change owes to Discord. A new match had no earlier state."""
        self.touches = Touches()
        self.followers: list[Follower] = []
        """Each decides what follows finished matches, in the transaction that finishes them."""

    async def get(self, caller: Caller, ref: Ref) -> Match:
        return await self._database.read(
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
                await clocks.look_by(session, match.id, self._now())  # So that it is shown.
                return None
            changed = transition(match, self._now())
            if check:
                await check(session, changed)
            return match if changed == match else await self.save(session, match, changed)

        if (changed := await self._database.write(job, brief=True)) is None:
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
        match = notices.at_start(_with_roll(match))
        match = replace(match, id=await matches.add(session, match, self._due(match)))
        for tell in self.starters:
            await tell(session, match)
        await self._owe(session, [(None, match)])
        return match

    async def save(self, session: Session, before: Match, after: Match) -> Match:
        """Saves a change. The change that finishes a match also moves the leaderboards."""
        after = notices.after_change(before, after)
        finishes = after.status is Status.FINISHED and before.status is not Status.FINISHED
        if finishes:
            after = await self._finish(session, before, after)
        after = _with_roll(after)
        await matches.save(session, before, after, self._due(after))
        await self._owe(session, [(before, after)])
        for follow in self.followers if finishes else ():
            await follow(session, [after])
        return after

    def ran_out(self, match: Match) -> Match:
        """What its deadline does to it, which may depend on whether the mover has seen the turn."""
        return self.touches.onto(match).run_out(self._now())

    async def run_out_all(self, session: Session, late: Sequence[Match]) -> None:
        """Stores what their deadlines do to many matches, and leaves them due, to be shown."""
        for guild_id in sorted({match.guild_id for match in late}):  # In order, or two deadlock.
            await session.lock(guild_id)
        now, late = self._now(), sorted(late, key=lambda match: match.id)
        ran_out = [notices.after_change(match, self.ran_out(match)) for match in late]
        ended = await self._settle(session, late, ran_out)
        changes = list(zip(late, ended, strict=True))
        await matches.save_all(session, changes, now)
        await self._owe(session, changes)
        for follow in self.followers:  # No second leg is added, since a timeout forfeits that too.
            await follow(session, [match for match in ended if match.status is Status.FINISHED])

    async def _finish(self, session: Session, before: Match, after: Match) -> Match:
        await session.lock(after.guild_id)
        now = self._now()  # Under the lock, so that the history lists results as they counted.
        (after,) = await self._settle(session, [before], [replace(after, changed_at=now)])
        if after.result is None:
            second = await self.add(session, after.second_leg(now))
            after = replace(after, leg=Leg(1, second.id))
        return after

    async def _settle(
        self, session: Session, before: list[Match], after: list[Match]
    ) -> list[Match]:
        for settle in self.settlers:
            after = await settle(session, list(zip(before, after, strict=True)))
        return after

    async def _owe(self, session: Session, changes: Sequence[tuple[Match | None, Match]]) -> None:
        rows = [row for change in changes for owed in self.owing for row in owed(*change)]
        await self._outbox.add(session, rows)

    def _due(self, match: Match) -> datetime | None:
        if match.unposted:
            # The tap that ended a first leg usually posts the second at once.
            return self._now() + (
                _TAP_POSTS_WITHIN if match.leg and match.leg.other_id else timedelta()
            )
        if match.computer_to_move:
            return self._now() + COMPUTER_PATIENCE
        moments = [match.deadline, notices.due_at(match)]
        if match.status is Status.CLOSED:
            moments.append(match.changed_at + CLOSED_CHALLENGES_KEPT)
        if match.outcome and match.thread_id:
            moments.append(match.changed_at + THREAD_KEPT_OPEN)
        return min(filter(None, moments), default=None)


def _with_roll(match: Match) -> Match:
    """The die is rolled as the turn is stored, so nobody sees a roll that a restart could lose."""
    return match.rolled(secrets.choice(ROLLS)) if match.awaits_roll else match
