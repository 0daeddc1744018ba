"""Cancelling a result, as if it had never been played."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.engine.executor import Lane
from bot.features.matches import errors
from bot.features.matches.match import Match, Stakes, Status
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.features.moderation import store
from bot.features.privacy.files import each_page
from bot.features.ratings import store as standings
from bot.features.ratings.rerating import RatedResult, Rerating
from bot.features.ratings.standings import ComputerResults, Table
from bot.features.ratings.store import key_for
from bot.games.errors import Refusal
from bot.games.outcome import Outcome, Reason
from bot.services import Service, Services
from bot.text import msg
from db.session import Session

_RESULTS_A_TURN = 2000
_SUGGESTED = 25
_NO_RESULTS = ComputerResults()


class StillUnderWay(Refusal):
    words = msg("That match or its series is not over; `/ntt-admin end` stops it with no result.")


class NothingToVoid(Refusal):
    words = msg("That match has no result, so there is nothing to void; check its number.")


class VoidService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self.on_void: list[Callable[[Session, Match], Awaitable[None]]] = []
        """Each takes the last leg as it was, once the series is stored as void."""
        self._one_at_a_time = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._meanwhile: dict[int, set[int]] = {}
        """By server, the rated matches that have ended during its void."""
        self._store.followers.append(self._note)

    async def candidates(self, guild_id: int, typed: str) -> list[Match]:
        return await self._database.read(
            lambda session: store.search_results(session, guild_id, typed, _SUGGESTED)
        )

    async def voidable(self, moderator: Caller, ref: Ref) -> Match:
        """The last leg of what ``void`` would cancel. It refuses whatever that would."""
        return (await self._database.read(lambda s: self._legs(s, moderator, ref)))[-1]

    async def void(self, moderator: Caller, ref: Ref) -> Match:
        """Takes either leg of a series, and returns its last one as it was."""
        last = await self.voidable(moderator, ref)
        if last.ratings is None:
            return await self._database.write(lambda s: self._cancel(s, moderator, ref))
        async with self._one_at_a_time[last.guild_id]:
            self._meanwhile[last.guild_id] = set()
            try:
                while not (voided := await self._void_rated(moderator, ref, last)):
                    pass
            finally:
                del self._meanwhile[last.guild_id]
        return voided

    async def _note(self, session: Session, finished: Sequence[Match]) -> None:
        for match in finished:
            if match.ratings and match.guild_id in self._meanwhile:
                self._meanwhile[match.guild_id].add(match.id)

    async def _void_rated(self, moderator: Caller, ref: Ref, last: Match) -> Match | None:
        """Follows the season while others play on, and their results too in its one transaction.
        ``None``, with nothing changed, if an erasure has rewritten the season meanwhile."""
        key, meanwhile = _key(last, Table.RATINGS), self._meanwhile[last.guild_id]

        async def begin(session: Session) -> object:
            await session.lock(key.guild_id)  # Every result is now either stored or to be noted.
            meanwhile.clear()
            return await store.erasures_so_far(session)

        erasures, rerating = await self._database.write(begin), Rerating(last.id)
        results: list[RatedResult] = []
        await each_page(
            self._database,
            self._executor,
            partial(store.rated_page, key),
            lambda rows: results.extend(map(store.rated_result, rows)),
        )
        earlier = [result for result in results if result.match_id not in meanwhile]
        await self._executor.run(Lane.SHALLOW, earlier.sort)
        for start in range(0, len(earlier), _RESULTS_A_TURN):
            some = earlier[start : start + _RESULTS_A_TURN]
            await self._executor.run(Lane.SHALLOW, partial(rerating.follow, some))

        async def job(session: Session) -> Match | None:
            await self._legs(session, moderator, ref, to_change=True)  # Locked before the server.
            await session.lock(key.guild_id)
            if await store.erasures_so_far(session) != erasures:
                return None
            whole = rerating.then(await store.rated_among(session, key, meanwhile))
            voided = await self._cancel(session, moderator, ref)
            await store.refigure(session, whole.figures)
            await standings.correct(session, key, whole.ratings)
            return voided

        return await self._database.write(job)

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

    async def _cancel(self, session: Session, moderator: Caller, ref: Ref) -> Match:
        legs = await self._legs(session, moderator, ref, to_change=True)
        last = legs[-1]
        await session.lock(last.guild_id)
        for leg in legs:
            await self._store.save(session, leg, _voided(leg))
        if last.computer and last.on_a_table:
            await _uncount(session, last)
        for step in self.on_void:
            await step(session, last)
        return last


def _key(match: Match, table: Table) -> standings.Key:
    assert match.season is not None
    return key_for(match.guild_id, match.game, table, match.season)


def _voided(match: Match) -> Match:
    """It keeps its moves, and its place in the history."""
    stakes = Stakes.VOID if match.rated else match.stakes
    outcome, version = Outcome(Reason.VOIDED), match.version + 1
    return replace(match, outcome=outcome, stakes=stakes, ratings=None, version=version)


async def _uncount(session: Session, match: Match) -> None:
    assert match.computer is not None and match.result is not None
    key, level = _key(match, Table.COMPUTER), match.computer.level
    for person in match.people:
        results = await standings.entry(session, key, person.id)
        if isinstance(results, ComputerResults):
            record = results.against(level).after(match.host, match.result.winner, times=-1)
            left = replace(results, **{level.value: record})
            await standings.correct(
                session, key, {person.id: None if left == _NO_RESULTS else left}
            )
