"""Cancelling a result, as if it had never been played."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.engine.executor import Lane
from bot.features.matches import errors
from bot.features.matches.match import Match, Stakes, Status
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.rows import from_row
from bot.features.matches.saving import MatchStore
from bot.features.moderation import store
from bot.features.privacy.files import each_page
from bot.features.ratings import store as standings
from bot.features.ratings.rerating import RatedResult, rerate
from bot.features.ratings.standings import ComputerResults, Table
from bot.features.ratings.store import key_for
from bot.games.errors import Refusal
from bot.games.outcome import Outcome, Reason
from bot.services import Service, Services
from bot.text import msg
from db.session import Session

_TRIES = 5
_SUGGESTED = 25
_NO_RESULTS = ComputerResults()


class StillUnderWay(Refusal):
    words = msg("That match or its series is not over; `/ntt-admin end` stops it with no result.")


class NothingToVoid(Refusal):
    words = msg("That match has no result, so there is nothing to void.")


class RatingsMoving(Refusal):
    words = msg("New results kept coming in, so nothing changed; try again in a quieter moment.")


class VoidService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self.on_void: list[Callable[[Session, Match], Awaitable[None]]] = []
        """Each takes the last leg as it was, once the series is stored as void."""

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
        for _ in range(_TRIES):
            if voided := await self._void_rated(moderator, ref, last):
                return voided
        raise RatingsMoving

    async def _void_rated(self, moderator: Caller, ref: Ref, last: Match) -> Match | None:
        """``None``, with nothing changed, if the history changed while it was being rated."""
        key = _key(last, Table.RATINGS)
        checksum = await self._database.read(lambda s: store.rated_checksum(s, key))
        results: list[RatedResult] = []
        await each_page(
            self._database,
            self._executor,
            partial(store.rated_page, key),
            lambda rows: results.extend(RatedResult.of(from_row(row)) for row in rows),
        )
        rerated = await self._executor.run(Lane.SHALLOW, lambda: rerate(results, last.id))

        async def job(session: Session) -> Match | None:
            await self._legs(session, moderator, ref, to_change=True)  # Locked before the server.
            await session.lock(key.guild_id)
            if await store.rated_checksum(session, key) != checksum:
                return None
            voided = await self._cancel(session, moderator, ref)
            await store.refigure(session, rerated.figures)
            await standings.correct(session, key, rerated.ratings)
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
