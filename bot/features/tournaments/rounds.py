"""What a tournament does by itself: it starts on time, pairs rounds and ends.

The next step is worked out off the event loop and outside any transaction, and is stored, with its
matches, only if the tournament has not changed meanwhile. So no round is paired twice.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.engine.executor import Lane
from bot.engine.starts import Start
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.starts import StartService
from bot.features.matches import store as matches
from bot.features.matches.errors import Outdated
from bot.features.matches.match import Match
from bot.features.matches.saving import MatchStore
from bot.features.servers import store as guilds
from bot.features.tournaments import store
from bot.features.tournaments.rules import Pairing, PairingKey, Stage, Step, next_step
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.saving import TournamentStore
from bot.features.tournaments.service import rated_afresh
from bot.services import Service, Services
from db.session import Session

_Starts = dict[tuple[int, int], Start]
"""By round and replay."""


class RoundService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[TournamentStore]
        self._matches = services[MatchStore]
        self._challenges = services[ChallengeService]
        self._starts = services[StartService]

    async def load(self, tournament_id: int) -> Tournament | None:
        return await self._database.read(lambda session: store.load(session, tournament_id))

    async def advance(self, tournament_id: int) -> Tournament | None:
        """``None`` if it is gone, or has changed meanwhile, which owes another step."""
        # First, since their results may count.
        for match_id in await self._database.read(
            lambda s: store.needless_matches(s, tournament_id)
        ):
            await self._database.write(partial(self._end, match_id))
        if not (tournament := await self.load(tournament_id)):
            return None
        if tournament.stage is Stage.DRAFT:  # Its question was never answered.
            await self._database.write(lambda session: store.discard(session, tournament_id))
            return None
        with suppress(Outdated):
            if tournament.is_due_to_start(self._now()):
                tournament = await self._database.write(partial(self._start, tournament))
            return await self._step(tournament)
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

    async def _step(self, tournament: Tournament) -> Tournament:
        """A finished one has its places worked out again, since a result may have been voided."""
        step, placed = await self._executor.run(
            Lane.SHALLOW, lambda: (next_step(tournament.crosstable), tournament.placed())
        )
        if step.waits and placed.places == tournament.places:
            return tournament
        starts: _Starts = {}
        for pairing in step.paired:
            if pairing.is_open and (pairing.round, pairing.replay) not in starts:
                starts[pairing.round, pairing.replay] = await self._start_of(tournament, pairing)
        return await self._database.write(lambda s: self._take(s, tournament, step, starts))

    async def _start_of(self, tournament: Tournament, pairing: Pairing) -> Start:
        if not tournament.is_fresh(pairing):
            return Start(tournament.plan.variant)
        # All who are paired have had the tournament's earlier starts, so two of them will do.
        people = [tournament.people[number] for number in pairing.entrants]
        return await self._starts.fresh(tournament.plan.rules, people)

    async def _take(
        self, session: Session, tournament: Tournament, step: Step, starts: _Starts
    ) -> Tournament:
        await session.lock(tournament.guild_id)
        now, plan, series = self._now(), tournament.plan, dict(tournament.series)
        for pairing in step.paired:
            if pairing.is_open:
                first, second = (tournament.people[number] for number in pairing.entrants)
                start = starts[pairing.round, pairing.replay]
                match = await self._challenges.arrange(
                    session,
                    tournament.venue,
                    (first, second),
                    start,
                    plan.clock,
                    plan.legs,
                    rated=True,
                    fresh=tournament.is_fresh(pairing),
                )
                series[pairing.key] = match.id
        ended_at = now if step.finished else tournament.ended_at
        after = replace(tournament, crosstable=step.crosstable, series=series, ended_at=ended_at)
        return await self._store.save(session, tournament, after, now)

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
