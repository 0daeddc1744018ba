"""The one way that matches are read and stored, so that no caller can forget a consequence."""

import secrets
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.matches import errors, store
from bot.features.matches.board_rows import owed_by, redraw_row
from bot.features.matches.clocks.shards import ShardClocks
from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match, Status
from bot.features.matches.presence import Touches, noting_who_acted
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.series import Leg
from bot.games.rules import ROLLS
from bot.outbox import Row
from bot.services import Service, Services
from db.session import Session

Transition = Callable[[Match, datetime], Match]
Check = Callable[[Session, Match], Awaitable[None]]
Changes = Sequence[tuple[Match, Match]]
"""Matches before and after."""

_BOARD_FIRST = timedelta(microseconds=1)
"""A board is due this much earlier than whatever else its change owes."""


class MatchStore(Service):
    """Its lists are where other features register. All of them run inside the transaction."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shards = services[ShardClocks]
        self._touches = services[Touches]
        self.starters: list[Check] = []
        """Each is told of a new match."""
        self.settlers: list[Callable[[Session, Changes], Awaitable[list[Match]]]] = []
        """Each takes matches that are ending, and returns them as they are to be stored."""
        self.followers: list[Callable[[Session, Sequence[Match]], Awaitable[None]]] = []
        """Each decides what follows matches that have been stored as finished."""
        self.owing: list[Callable[[Match | None, Match], Iterable[Row]]] = []
        """Each says what a change owes to Discord. A new match had no earlier state."""
        self.holds: list[Callable[[Session, Sequence[Match]], Awaitable[set[int]]]] = []
        """Each names the overdue matches whose time must not run out yet."""
        self.at_deadline: dict[
            type[Kind], Callable[[Session, Match, datetime], Awaitable[Match]]
        ] = {}
        """For the kinds whose deadline does something else than end the match."""

    async def get(self, caller: Caller, ref: Ref) -> Match:
        return await self._database.read(lambda s: self.fetch(s, caller, ref), brief=True)

    async def change(
        self, caller: Caller, ref: Ref, transition: Transition, check: Check | None = None
    ) -> Match:
        """For a request. ``check`` sees the changed match before it is saved, and may refuse it."""

        async def job(session: Session) -> Match | None:
            match = await self.fetch(session, caller, ref, to_change=True)
            timed = type(match.kind) not in self.at_deadline
            if timed and caller.asked_at and await self.late(session, [match], caller.asked_at):
                await self.run_out(session, [match])
                return None
            changed = transition(match, self._now())
            if check:
                await check(session, changed)
            if changed == match:
                return match
            return await self.save(session, match, changed, answered=True)

        if (changed := await self._database.write(job, brief=True)) is None:
            raise errors.TooLate
        return changed

    async def fetch(
        self, session: Session, caller: Caller, ref: Ref, to_change: bool = False
    ) -> Match:
        """The match, if the caller may see it from where they are."""
        match = await store.load(session, ref.id, to_change)
        if not match or ref.stamp not in (None, match.stamp) or not caller.may_see(match):
            raise errors.NoSuchMatch
        if ref.version not in (None, match.version):
            match.live_seat(caller.player)  # Either of its refusals says more than Outdated.
            raise errors.Outdated
        return match

    async def add(self, session: Session, match: Match, answered: bool = True) -> Match:
        """Unless a request's answer is to show it, the bot posts its board at once."""
        match = _with_roll(match)
        match = replace(match, id=await store.add(session, match))
        for tell in self.starters:
            await tell(session, match)
        await self._owe(session, [(None, match)], answered)
        return match

    async def save(
        self, session: Session, before: Match, after: Match, answered: bool = False
    ) -> Match:
        """Saves a change with all that follows from it, and owes its board."""
        after = noting_who_acted(before, after)
        finishes = after.status is Status.FINISHED and before.status is not Status.FINISHED
        if finishes:
            await session.lock(after.guild_id)
            now = self._now()  # Under the lock, so that the history lists results as they counted.
            (after,) = await self._settle(session, [before], [replace(after, changed_at=now)])
            if after.result is None:
                second = await self.add(session, after.second_leg(now), answered)
                after = replace(after, leg=Leg(1, second.id))
        after = _with_roll(after)
        await store.save(session, before, after)
        await self._owe(session, [(before, after)], answered)
        for follow in self.followers if finishes else ():
            await follow(session, [after])
        return after

    async def late(self, session: Session, found: Iterable[Match], at: datetime) -> list[Match]:
        """Those whose time had run out by then."""
        late = [match for match in found if self._shards.has_run_out(match, at)]
        for hold in self.holds if late else ():
            held = await hold(session, [match for match in late if match.status is Status.LIVE])
            late = [match for match in late if match.id not in held]
        return late

    async def run_out(self, session: Session, late: Sequence[Match]) -> None:
        """Stores what their deadlines do to any number of matches, in a few statements."""
        for guild_id in sorted({match.guild_id for match in late}):  # In order, or two deadlock.
            await session.lock(guild_id)
        now, ending = self._now(), []
        for match in sorted(late, key=lambda match: match.id):
            if own_way := self.at_deadline.get(type(match.kind)):
                after = await self.save(session, match, await own_way(session, match, now))
                if after.version == match.version:
                    await self._outbox.add(session, [redraw_row(after, now)])
            else:
                ending.append(match)
        if not ending:
            return
        ended = await self._settle(
            session, ending, [self._touches.onto(m).run_out(now) for m in ending]
        )
        changes = list(zip(ending, ended, strict=True))
        await store.save_all(session, changes)
        await self._owe(session, changes, answered=False)
        for follow in self.followers:  # No second leg is added, since a timeout forfeits that too.
            await follow(session, [match for match in ended if match.status is Status.FINISHED])

    async def _settle(
        self, session: Session, before: list[Match], after: list[Match]
    ) -> list[Match]:
        for settle in self.settlers:
            after = await settle(session, list(zip(before, after, strict=True)))
        return after

    async def _owe(
        self, session: Session, changes: Sequence[tuple[Match | None, Match]], answered: bool
    ) -> None:
        now = self._now()
        rows = [row for change in changes for row in owed_by(*change, now - _BOARD_FIRST, answered)]
        for row in (row for change in changes for owed in self.owing for row in owed(*change)):
            rows.append(row if row.due_at > now else replace(row, due_at=now))
        await self._outbox.add(session, rows)


def _with_roll(match: Match) -> Match:
    """The die is rolled as the turn is stored, so nobody sees a roll that a restart could lose."""
    return match.rolled(secrets.choice(ROLLS)) if match.awaits_roll else match
