"""What people do with tournaments: create, join, leave, start, cancel and look."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.features.challenges.limits import require_unbanned
from bot.features.matches import store as matches
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller
from bot.features.ratings import store as standings
from bot.features.ratings.results import key_for
from bot.features.ratings.standings import Rating, Table
from bot.features.servers import store as guilds
from bot.features.tournaments import store as tournaments
from bot.features.tournaments.rules import Stage, Tournament, errors
from bot.features.tournaments.rules.event import LATEST_START, Event, Plan
from bot.games.players import Human
from bot.services import Service
from db.session import Session

MOST_UNFINISHED = 10
"""In one server."""
_LISTED = 25
_COMMAND_POSTS_WITHIN = timedelta(seconds=30)
"""After this long the sweeper posts a card that its command did not."""
_DRAFTS_KEPT = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class EventRef:
    """A tournament as a request names it. A stamp, where given, must still hold."""

    id: int
    stamp: int | None = None


class TournamentService(Service):
    async def create(
        self, caller: Caller, tournament: Tournament, plan: Plan, starts_at: datetime | None = None
    ) -> Event:
        async def job(session: Session) -> Event:
            await session.lock(caller.guild_id)
            await _require_room(session, caller.guild_id)
            now = self._now()
            event = Event(
                venue=caller.venue,
                plan=plan,
                tournament=tournament,
                starts_at=starts_at,
                first_start=starts_at,
                created_at=now,
            )
            waits = _DRAFTS_KEPT if event.stage is Stage.DRAFT else _COMMAND_POSTS_WITHIN
            return await tournaments.add(session, event, now + waits)

        return await self._database.write(job)

    async def draft(self, caller: Caller, tournament: Tournament, plan: Plan) -> Event:
        """Keeps what was typed while its organiser is asked which time they meant."""
        return await self.create(caller, replace(tournament, stage=Stage.DRAFT), plan)

    async def open_draft(
        self, caller: Caller, ref: EventRef, starts_at: datetime, zone: str | None = None
    ) -> Event:
        async def job(session: Session) -> Event:
            await session.lock(caller.guild_id)
            draft, now = await tournaments.load(session, ref.id), self._now()
            asked = draft and _is_meant(draft, caller, ref) and draft.stage is Stage.DRAFT
            if not (draft and asked) or now - starts_at > LATEST_START:
                raise errors.QuestionClosed
            await _require_room(session, caller.guild_id)
            return await tournaments.save(session, draft, draft.opened(starts_at, zone), now)

        return await self._database.write(job)

    async def get(self, caller: Caller, ref: EventRef) -> Event:
        return await self._database.read(lambda session: _fetch(session, caller, ref))

    async def listed(self, guild_id: int) -> list[Event]:
        """The unfinished first, then the newest; without their entrants and pairings."""
        return await self._database.read(lambda s: tournaments.listed(s, guild_id, _LISTED))

    async def entered(self, caller: Caller) -> set[int]:
        """The ids of the unfinished tournaments that the caller is still in."""
        guild_id, user_id = caller.guild_id, caller.player.id
        return await self._database.read(lambda s: tournaments.entered(s, guild_id, user_id))

    async def board_of(self, caller: Caller, event: Event) -> Match | None:
        """The match that the caller is playing in it."""
        mine = await self._database.read(
            lambda session: matches.unfinished(session, caller.player.id, caller.guild_id)
        )
        return next((match for match in mine if match.series_id in event.series.values()), None)

    async def join(self, caller: Caller, ref: EventRef) -> Event:
        async def job(session: Session) -> Event:
            await session.lock(caller.guild_id)
            event = await _fetch(session, caller, ref)
            await require_unbanned(session, caller.guild_id, caller.player)
            joined = event.joined(caller.player, await rating_in(session, event, caller.player))
            return await tournaments.save(session, event, joined, self._now())

        return await self._database.write(job)

    async def leave(self, caller: Caller, ref: EventRef) -> Event:
        return await self._change(caller, ref, lambda event, now: event.left(caller.player))

    async def cancel(self, organiser: Caller, ref: EventRef) -> Event:
        return await self._change(organiser, ref, Event.cancelled)

    async def start(self, organiser: Caller, ref: EventRef) -> Event:
        """Seeds it. ``RoundService.advance`` pairs the first round."""

        async def job(session: Session) -> Event:
            await session.lock(organiser.guild_id)
            event, now = await _fetch(session, organiser, ref), self._now()
            started = (await rated_afresh(session, event)).started(self._rng, now)
            return await tournaments.save(session, event, started, now)

        return await self._database.write(job)

    async def _change(
        self, caller: Caller, ref: EventRef, change: Callable[[Event, datetime], Event]
    ) -> Event:
        async def job(session: Session) -> Event:
            await session.lock(caller.guild_id)
            event, now = await _fetch(session, caller, ref), self._now()
            return await tournaments.save(session, event, change(event, now), now)

        return await self._database.write(job)


async def rating_in(session: Session, event: Event, person: Human) -> int:
    """This season's, in the tournament's game."""
    season = (await guilds.settings(session, event.guild_id)).season
    key = key_for(event.guild_id, event.plan.rules.game, Table.RATINGS, season)
    return (await standings.entry(session, key, person.id) or Rating()).score


async def rated_afresh(session: Session, event: Event) -> Event:
    """For seeding, since people may have joined a week before."""
    ratings = {n: await rating_in(session, event, person) for n, person in event.people.items()}
    return event.with_ratings(ratings)


async def _require_room(session: Session, guild_id: int) -> None:
    listed = await tournaments.listed(session, guild_id, MOST_UNFINISHED)
    if sum(not event.stage.is_over for event in listed) >= MOST_UNFINISHED:
        raise errors.TooManyTournaments(MOST_UNFINISHED)


def _is_meant(event: Event, caller: Caller, ref: EventRef) -> bool:
    return event.guild_id == caller.guild_id and ref.stamp in (None, event.stamp)


async def _fetch(session: Session, caller: Caller, ref: EventRef) -> Event:
    event = await tournaments.load(session, ref.id)
    if not event or event.stage is Stage.DRAFT or not _is_meant(event, caller, ref):
        raise errors.NoSuchTournament
    return event
