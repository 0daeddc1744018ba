"""What a tournament does by itself: it starts on time, pairs rounds and ends.

The next step is worked out off the event loop and outside any transaction, and is stored, with its
matches, only if the tournament has not changed meanwhile. So no round is paired twice.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from bot.engine.executor import Lane
from bot.engine.starts import Start
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.starts import StartService
from bot.features.matches import store as matches
from bot.features.matches.errors import Outdated
from bot.features.matches.match import Match, Status
from bot.features.matches.saving import MatchStore
from bot.features.matches.venue import Venue
from bot.features.servers import store as guilds
from bot.features.servers.service import GuildService
from bot.features.tournaments import store
from bot.features.tournaments.rules import league
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.pairing import Pairing, PairingKey
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.saving import TournamentStore
from bot.features.tournaments.service import rated_afresh
from bot.services import Service, Services
from db.session import Session

IsTable = Callable[[Venue, int], bool]
"""Whether a channel's id is that of an open thread of the bot's, under a tournament's channel."""


class RoundService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[TournamentStore]
        self._matches = services[MatchStore]
        self._challenges = services[ChallengeService]
        self._guilds = services[GuildService]
        self._starts = services[StartService]

    async def load(self, tournament_id: int) -> Tournament | None:
        return await self._database.read(lambda session: store.load(session, tournament_id))

    async def advance(
        self, tournament_id: int, is_table: IsTable = lambda venue, channel_id: False
    ) -> Tournament | None:
        """``None`` if it is gone, or has changed meanwhile, which owes another step."""
        needless = partial(store.needless_matches, tournament_id=tournament_id)
        now = self._now()  # Before the load, which then has every result up to this moment.
        tournament = await self.load(tournament_id)
        if tournament and tournament.crosstable.every and tournament.crosstable.time_is_up(now):
            for pairing in (p for p in tournament.crosstable.pairings if p.is_open):
                await self._database.write(partial(self._settle, tournament.series[pairing.key]))
            tournament = await self.load(tournament_id)
        while found := await self._database.read(needless):  # First, since their results may count.
            for series_id in found:
                await self._database.write(partial(self._end, series_id))
            tournament = await self.load(tournament_id)
        if not tournament:
            return None
        if tournament.stage is Stage.DRAFT:  # Its question was never answered.
            await self._database.write(lambda session: store.discard(session, tournament_id))
            return None
        with suppress(Outdated):
            if tournament.is_due_to_start(self._now()):
                tournament = await self._database.write(partial(self._start, tournament))
            return await self._step(tournament, now, is_table)
        return None

    async def place(self, tournament: Tournament, message_id: int) -> None:
        await self._database.write(lambda s: store.place(s, tournament.id, message_id))

    async def round_of(self, match: Match) -> tuple[Tournament, PairingKey] | None:
        """The tournament that a match belongs to, without entrants and pairings, and where."""
        return await self._database.read(lambda s: store.round_of(s, match.series_id))

    async def _start(self, due: Tournament, session: Session) -> Tournament:
        await session.lock(due.guild_id)
        now, zone = self._now(), (await guilds.settings(session, due.guild_id)).zone
        begun = (await rated_afresh(session, due)).at_its_time(self._rng, now, zone)
        return await self._store.save(session, due, begun, now)

    async def _step(self, before: Tournament, now: datetime, is_table: IsTable) -> Tournament:
        zone = (await self._guilds.settings(before.guild_id)).zone
        after = await self._executor.run(Lane.SHALLOW, lambda: before.stepped(now, zone))
        if after == before:
            return before
        plan, starts = before.plan, dict[tuple[int, int], Start]()
        new = [p for p in after.crosstable.pairings[len(before.crosstable.pairings) :] if p.is_open]
        # All who are paired have had the tournament's earlier starts, so any two of them will do.
        for key, one in {(p.round, p.replay): p for p in new if before.is_fresh(p)}.items():
            starts[key] = await self._starts.fresh(plan.rules, before.pair(one))
        venues = (
            {} if before.crosstable.format.has_rounds else await self._tables(before, new, is_table)
        )

        async def job(session: Session) -> Tournament:
            await session.lock(before.guild_id)
            now, series = self._now(), dict(before.series)
            for pairing in new:
                start = starts.get((pairing.round, pairing.replay), Start(plan.variant))
                venue = venues.get(pairing.key, before.venue)
                terms = venue, before.pair(pairing), start, plan.clock, plan.legs
                fresh = before.is_fresh(pairing)
                match = await self._challenges.arrange(session, *terms, rated=True, fresh=fresh)
                series[pairing.key] = match.id
            ended_at = before.ended_at or (now if after.stage.is_over else None)
            arranged = replace(after, series=series, ended_at=ended_at)
            return await self._store.save(session, before, arranged, now)

        return await self._database.write(job)

    async def _tables(
        self, arena: Tournament, new: Sequence[Pairing], is_table: IsTable
    ) -> dict[PairingKey, Venue]:
        """An arena uses its threads again, since Discord allows few new ones and a channel takes
        few messages. A pair stays where one of the two last played, if that is free."""
        if not new:
            return {}
        latest = partial(store.played_at, tournament_id=arena.id, limit=4 * len(arena.people))
        rows = await self._database.read(latest)
        busy = {row.channel_id for row in rows if row.status == Status.LIVE}
        free = [
            n for n in sorted({row.channel_id for row in rows} - busy) if is_table(arena.venue, n)
        ]
        last = {n: row.channel_id for row in reversed(rows) for n in (row.first_id, row.second_id)}
        tables = {}
        for pairing in new:
            if own := [last[p.id] for p in arena.pair(pairing) if last.get(p.id) in free]:
                tables[pairing.key] = own[0]
                free.remove(own[0])
        tables |= zip([p.key for p in new if p.key not in tables], free, strict=False)
        return {key: Venue.server(arena.guild_id, table) for key, table in tables.items()}

    async def _settle(self, series_id: int, session: Session) -> None:
        """For a league's series that has outlasted its round."""
        legs, match_id = [], series_id
        while match := await matches.load(session, match_id, to_change=True):
            legs.append(match)
            if not match.outcome:
                await self._matches.save(session, match, league.settled(legs, self._now()))
            match_id = match.next_leg_id or 0

    async def _end(self, series_id: int, session: Session) -> None:
        """Whoever is withdrawn resigns, so that leaving is no escape from a lost match."""
        gone, match_id = await store.withdrawn_from(session, series_id), series_id
        while match := await matches.load(session, match_id, to_change=True):
            if not match.outcome:
                leavers, now = [p for p in match.people if p.id in gone], self._now()
                resigns = len(leavers) == 1 and not (match.unposted and match.id == series_id)
                ended = match.resign(leavers[0], now) if resigns else match.end(now)
                match = await self._matches.save(session, match, ended)
            match_id = match.next_leg_id or 0
