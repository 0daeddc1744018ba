"""What a tournament does by itself: it starts on time, takes results, pairs rounds and ends.

A result is recorded in the transaction that finishes its series, which makes the tournament due.
The next step is worked out off the event loop and outside any transaction, and is stored, with its
boards, only if the tournament has not changed meanwhile. So no round is paired twice.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.engine.executor import Lane
from bot.engine.starts import Start
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.starts import StartService
from bot.features.matches import store as matches
from bot.features.matches.clocks import store as clocks
from bot.features.matches.clocks.pace import BETWEEN_BOARDS
from bot.features.matches.errors import Outdated
from bot.features.matches.match import Match
from bot.features.matches.saving import MatchStore
from bot.features.privacy.service import PrivacyService
from bot.features.servers import store as guilds
from bot.features.tournaments import store as tournaments
from bot.features.tournaments.rules import Pairing, PairingKey, Result, Stage, Step, next_step
from bot.features.tournaments.rules.event import Event
from bot.features.tournaments.rules.news import News
from bot.features.tournaments.rules.series_results import result_of
from bot.features.tournaments.service import rated_afresh
from bot.games.players import Human
from bot.services import Service, Services
from db.session import Session
from db.shards import Shard

_TRIES = 5
"""At one step while results keep arriving. After that the next sweep tries again."""
_RETRY_AFTER = timedelta(seconds=30)

_Starts = dict[tuple[int, int], Start]
"""By round and replay."""


class RoundService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._challenges = services[ChallengeService]
        self._starts = services[StartService]
        self._store.followers.append(self.record)
        services[PrivacyService].erasers.append(self.erase)

    async def record(self, session: Session, finished: Sequence[Match]) -> None:
        """A follower of every finished match."""
        if between_people := [match for match in finished if len(match.people) == 2]:
            await tournaments.record(session, between_people, self._now())

    async def excuse(self, match: Match) -> None:
        """Takes back a no-show's forfeit, if their board turns out to have been deleted."""

        async def job(session: Session) -> None:
            await session.lock(match.guild_id)
            stored = await matches.load(session, match.id)
            if stored and result_of(stored) is Result.VOID:
                await tournaments.void(session, match.series_id, self._now())

        if match.absent is not None and await self.round_of(match):
            await self._database.write(job)

    async def erase(self, session: Session, person: Human) -> None:
        await tournaments.erase(session, person.id, self._now())

    async def due(self, shard: Shard, limit: int, but: Collection[int] = ()) -> list[int]:
        now = self._now()
        return await self._database.read(lambda s: tournaments.due(s, shard, now, limit, but))

    async def advance(self, event_id: int) -> Event | None:
        """Does all that is due, and returns the tournament to be shown as it now stands.

        ``None`` if it is gone, or is changing too fast for now.
        """
        starts: _Starts = {}
        for _ in range(_TRIES):
            event = await self._database.read(lambda s: tournaments.load(s, event_id))
            if not event:
                return None
            if event.stage is Stage.DRAFT:  # Its question was never answered.
                await self._database.write(lambda s: tournaments.discard(s, event_id))
                return None
            if await self._end_needless_boards(event):  # First, since their results may count.
                continue
            with suppress(Outdated):
                return await self._step(await self._start_on_time(event), starts)
        return None

    async def told(self, event: Event) -> None:
        await self._database.write(lambda session: tournaments.told(session, event))

    async def rest(self, event: Event) -> None:
        """For when all is shown. It is next due at its start, or when it changes."""
        until = event.starts_at if event.stage is Stage.OPEN else None
        await self._database.write(lambda session: tournaments.rest(session, event, until))

    async def try_later(self, event: Event) -> None:
        """For a message that Discord could not take just now."""
        until = self._now() + _RETRY_AFTER
        await self._database.write(lambda session: tournaments.rest(session, event, until))

    async def place(self, event: Event, message_id: int | None) -> None:
        await self._database.write(lambda s: tournaments.place(s, event.id, message_id))

    async def round_of(self, match: Match) -> tuple[Event, PairingKey] | None:
        """The tournament that a match belongs to, without entrants and pairings, and where."""
        return await self._database.read(lambda s: tournaments.round_of(s, match.series_id))

    async def _start_on_time(self, event: Event) -> Event:
        if not event.is_due_to_start(self._now()):
            return event

        async def job(session: Session) -> Event:
            await session.lock(event.guild_id)
            now, zone = self._now(), (await guilds.settings(session, event.guild_id)).zone
            begun = (await rated_afresh(session, event)).at_its_time(self._rng, now, zone)
            return await self._save(session, event, begun, now)

        return await self._database.write(job)

    async def _step(self, event: Event, starts: _Starts) -> Event:
        if event.stage is Stage.FINISHED:
            return await self._review_places(event)
        if event.stage is not Stage.RUNNING:
            return event
        step = await self._executor.run(Lane.SHALLOW, partial(next_step, event.tournament))
        if step.waits:
            return event
        for pairing in step.paired:
            if pairing.is_open and (pairing.round, pairing.replay) not in starts:
                starts[pairing.round, pairing.replay] = await self._start_of(event, pairing)
        return await self._database.write(lambda s: self._take(s, event, step, starts))

    async def _review_places(self, event: Event) -> Event:
        """Those that were stored under other rules."""
        placed = await self._executor.run(Lane.SHALLOW, event.placed)

        async def job(session: Session) -> Event:
            await session.lock(event.guild_id)
            return await tournaments.save(session, event, placed, self._now())

        return event if placed.places == event.places else await self._database.write(job)

    async def _start_of(self, event: Event, pairing: Pairing) -> Start:
        if not event.is_fresh(pairing):
            return Start(event.plan.variant)
        # All who are paired have had the tournament's earlier starts, so two of them will do.
        people = [event.people[number] for number in pairing.entrants]
        return await self._starts.fresh(event.plan.rules, people)

    async def _take(self, session: Session, event: Event, step: Step, starts: _Starts) -> Event:
        await session.lock(event.guild_id)
        now, plan, series = self._now(), event.plan, dict(event.series)
        for pairing in step.paired:
            if pairing.is_open:
                first, second = (event.people[number] for number in pairing.entrants)
                start = starts[pairing.round, pairing.replay]
                match = await self._challenges.arrange(
                    session,
                    event.venue,
                    (first, second),
                    start,
                    plan.clock,
                    plan.legs,
                    rated=True,
                    fresh=event.is_fresh(pairing),
                )
                series[pairing.key] = match.id
        ended_at = now if step.finished else None
        after = replace(event, tournament=step.tournament, series=series, ended_at=ended_at)
        if (
            not step.finished
            and after.tournament.round > event.tournament.round
            and after.unopposed
        ):
            after = replace(after, news=News.BYES)
        return await self._save(session, event, after, now)

    async def _save(self, session: Session, before: Event, after: Event, now: datetime) -> Event:
        """The change that ends a weekly tournament also opens the next."""
        after = await tournaments.save(session, before, after, now)
        if after.stage.is_over:
            zone = (await guilds.settings(session, after.guild_id)).zone
            if following := after.next_week(now, zone):
                await tournaments.add(session, following, now)
        return after

    async def _end_needless_boards(self, event: Event) -> bool:
        """Those whose pairing was settled by a withdrawal, a void or the cancelling, if any."""
        found = await self._database.read(lambda s: tournaments.needless_boards(s, event))
        for index, match_id in enumerate(found):
            shown_at = self._now() + index * BETWEEN_BOARDS
            await self._database.write(partial(self._end, event, match_id, shown_at))
        return bool(found)

    async def _end(
        self, event: Event, match_id: int | None, shown_at: datetime, session: Session
    ) -> None:
        """Whoever is withdrawn resigns, so that leaving is no escape from a lost match."""
        staying = {event.people[e.number] for e in event.tournament.entrants if not e.withdrawn}
        while match_id and (match := await matches.load(session, match_id, to_change=True)):
            if not match.outcome:
                gone, now = [p for p in match.people if p not in staying], self._now()
                unseen = match.unposted and match.series_id == match.id
                resigns = len(gone) == 1 and not unseen
                ended = match.resign(gone[0], now) if resigns else match.end(now)
                match = await self._store.save(session, match, ended)
                await clocks.look_by(session, match.id, shown_at)
            match_id = match.next_leg_id
