"""Cancelling a result, as if it had never been played."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from bot.features.matches import errors
from bot.features.matches import store as matches
from bot.features.matches.match import Match, Stakes, Status
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.features.moderation import store
from bot.features.moderation.rerating import Rerating
from bot.features.ratings import store as standings
from bot.features.ratings.standings import ComputerResults, Entry, Rating, Table
from bot.features.ratings.store import key_for
from bot.games.errors import Refusal
from bot.games.outcome import Outcome, Reason
from bot.outbox import Row
from bot.services import Service, Services
from bot.text import msg
from db.failure import StorageFailed
from db.session import Session

RERATE = "rerate"
"""The outbox's row that takes up a correction of the ratings which was cut short."""

_RERATED_WITHIN = timedelta(minutes=1)
_SUGGESTED = 25


class StillUnderWay(Refusal):
    template = msg(
        "That match or its series is not over; `/ntt-admin end` stops it with no result."
    )


class NothingToVoid(Refusal):
    template = msg("That match has no result, so there is nothing to void; check its number.")


class VoidService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self.on_void: list[Callable[[Session, Match], Awaitable[None]]] = []
        """Each takes the last leg as it was, once the series is stored as void."""
        self._one_at_a_time = defaultdict[int, asyncio.Lock](asyncio.Lock)

    async def candidates(self, guild_id: int, typed: str) -> list[Match]:
        return await self._database.read(
            lambda session: store.search_results(session, guild_id, typed, _SUGGESTED)
        )

    async def voidable(self, moderator: Caller, ref: Ref) -> Match:
        """The last leg of what ``void`` would cancel. It refuses whatever that would."""
        return (await self._database.read(lambda s: self._legs(s, moderator, ref)))[-1]

    async def void(self, moderator: Caller, ref: Ref) -> Match:
        """Takes either leg of a series, and returns its last one as it was."""

        async def job(session: Session) -> tuple[Match, Row]:
            *_, last = legs = await self._legs(session, moderator, ref, to_change=True)
            await session.lock(last.guild_id)
            for leg in legs:
                await self._store.save(session, leg, _voided(leg))
            if last.on_a_table:
                await _uncount(session, last)
            for step in self.on_void:
                await step(session, last)
            owed = Row(RERATE, str(last.id), last.guild_id, 0, self._now() + _RERATED_WITHIN)
            await self._outbox.add(session, [owed])
            return last, owed

        last, owed = await self._database.write(job)
        with suppress(StorageFailed):  # The void is stored, and its row sees to the rest.
            await self.rerate(owed)
            self._outbox.settle(owed)
        return last

    async def rerate(self, row: Row) -> None:
        async with self._one_at_a_time[row.guild_id]:
            match = await self._database.read(lambda session: matches.load(session, row.id))
            if match and match.skills:
                await Rerating(match).run(self._database)

    async def _legs(
        self, session: Session, moderator: Caller, ref: Ref, to_change: bool = False
    ) -> list[Match]:
        named = await self._store.fetch(session, moderator, ref)
        if named.kind.private:
            raise errors.NoSuchMatch
        ids = sorted({named.id, (named.leg and named.leg.other_id) or named.id})
        legs = [await self._store.fetch(session, moderator, Ref(id_), to_change) for id_ in ids]
        result = legs[-1].result
        if result is None:
            raise StillUnderWay
        if legs[-1].status is not Status.FINISHED or not result.reason.decides:
            raise NothingToVoid
        return legs


def _voided(match: Match) -> Match:
    """It keeps its moves, and its place in the history."""
    stakes = Stakes.VOID if match.rated else match.stakes
    outcome, version = Outcome(Reason.VOIDED), match.version + 1
    return replace(match, outcome=outcome, stakes=stakes, ratings=None, version=version)


async def _uncount(session: Session, match: Match) -> None:
    """Takes the result out of its players' records. Whoever has no other leaves the table."""
    assert match.season is not None and match.result is not None
    table, winner = Table.COMPUTER if match.computer else Table.RATINGS, match.result.winner
    key = key_for(match.guild_id, match.game, table, match.season)
    found = await standings.entries(session, [(key, p) for p in match.people])
    left: dict[int, Entry | None] = {}
    for (_, person), entry in found.items():
        seat = match.seat_of(person)
        if isinstance(entry, Rating):
            entry = replace(entry, record=entry.record.after(seat, winner, times=-1))
            left[person.id] = entry if any(entry.record) else None
        elif isinstance(entry, ComputerResults) and match.computer:
            entry = entry.after(match.computer.level, seat, winner, times=-1)
            left[person.id] = None if entry == ComputerResults() else entry
    await standings.correct(session, key, left)
