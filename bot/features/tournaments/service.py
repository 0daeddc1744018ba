"""What people do with tournaments: create, join, leave, start, cancel, look and win."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime

from bot.features.challenges.limits import require_unbanned
from bot.features.matches import store as matches
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller
from bot.features.ratings import store as ratings
from bot.features.ratings.standings import Rating, Table
from bot.features.ratings.store import key_for
from bot.features.servers import store as guilds
from bot.features.tournaments import store
from bot.features.tournaments.rules import errors
from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.tournament import LATEST_START, Plan, Title, Tournament
from bot.features.tournaments.saving import TournamentStore
from bot.games.players import Human
from bot.services import Service, Services
from db.session import Session

MOST_UNFINISHED = 10
"""In one server."""
_LISTED = 25

_Change = Callable[[Session, Tournament], Awaitable[Tournament]]


@dataclass(frozen=True, slots=True)
class TournamentRef:
    """A tournament as a request names it. A stamp, where given, must still hold."""

    id: int
    stamp: int | None = None


class TournamentService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[TournamentStore]

    async def create(
        self, caller: Caller, crosstable: Crosstable, plan: Plan, starts_at: datetime | None = None
    ) -> Tournament:
        async def job(session: Session) -> Tournament:
            await session.lock(caller.guild_id)
            await _require_room(session, caller.guild_id)
            tournament = Tournament(
                venue=caller.venue,
                plan=plan,
                crosstable=crosstable,
                starts_at=starts_at,
                first_start=starts_at,
                created_at=self._now(),
            )
            return await self._store.add(session, tournament, by_command=True)

        return await self._database.write(job)

    async def open_draft(
        self, caller: Caller, ref: TournamentRef, starts_at: datetime, zone: str | None = None
    ) -> Tournament:
        async def job(session: Session) -> Tournament:
            await session.lock(caller.guild_id)
            draft, now = await store.load(session, ref.id), self._now()
            asked = draft and _is_meant(draft, caller, ref) and draft.stage is Stage.DRAFT
            if not (draft and asked) or now - starts_at > LATEST_START:
                raise errors.QuestionClosed
            await _require_room(session, caller.guild_id)
            return await self._store.save(session, draft, draft.opened(starts_at, zone), now)

        return await self._database.write(job)

    async def get(self, caller: Caller, ref: TournamentRef) -> Tournament:
        return await self._database.read(lambda session: _fetch(session, caller, ref))

    async def listed(self, guild_id: int) -> list[Tournament]:
        """The unfinished first, then the newest; without their entrants and pairings."""
        return await self._database.read(lambda s: store.listed(s, guild_id, _LISTED))

    async def unfinished(self, guild_id: int) -> list[Tournament]:
        return await self._database.read(lambda s: store.unfinished(s, guild_id))

    async def entered(self, caller: Caller) -> set[int]:
        """The ids of the unfinished tournaments that the caller is still in."""
        guild_id, user_id = caller.guild_id, caller.player.id
        return await self._database.read(lambda s: store.entered(s, guild_id, user_id))

    async def match_of(self, caller: Caller, tournament: Tournament) -> Match | None:
        """The match that the caller is playing in it."""
        mine = await self._database.read(
            lambda session: matches.unfinished(session, caller.player.id, caller.guild_id)
        )
        return next((m for m in mine if m.series_id in tournament.series.values()), None)

    async def join(self, caller: Caller, ref: TournamentRef) -> Tournament:
        async def joined(session: Session, before: Tournament) -> Tournament:
            await require_unbanned(session, caller.guild_id, caller.player)
            rating = await _rating_in(session, before, caller.player)
            return before.joined(caller.player, rating, self._now())

        return await self._change(caller, ref, joined)

    async def sit_out(self, caller: Caller, ref: TournamentRef) -> Tournament:
        """Pauses in an arena, and skips the next round of a league."""

        async def away(session: Session, before: Tournament) -> Tournament:
            return before.sitting_out(caller.player)

        return await self._change(caller, ref, away)

    async def leave(self, caller: Caller, ref: TournamentRef) -> Tournament:
        async def left(session: Session, before: Tournament) -> Tournament:
            return before.left(caller.player)

        return await self._change(caller, ref, left)

    async def cancel(self, organiser: Caller, ref: TournamentRef) -> Tournament:
        async def cancelled(session: Session, before: Tournament) -> Tournament:
            return before.cancelled(self._now())

        return await self._change(organiser, ref, cancelled)

    async def start(self, organiser: Caller, ref: TournamentRef) -> Tournament:
        """Seeds it. Its next step pairs the first round."""

        async def started(session: Session, before: Tournament) -> Tournament:
            return (await rated_afresh(session, before)).started(self._rng, self._now())

        return await self._change(organiser, ref, started)

    async def _change(self, caller: Caller, ref: TournamentRef, change: _Change) -> Tournament:
        async def job(session: Session) -> Tournament:
            await session.lock(caller.guild_id)
            before = await _fetch(session, caller, ref)
            after = await change(session, before)
            return await self._store.save(session, before, after, self._now())

        return await self._database.write(job)


class ChampionService(Service):
    """Who has won a server's tournaments, and who holds the champion's role."""

    async def role_holders(self, guild_id: int) -> set[tuple[int, int]]:
        """Ids of people and roles. Discord does not tell the bot who holds a role."""
        return await self._database.read(lambda s: store.role_holders(s, guild_id))

    async def latest(self, guild_id: int) -> list[Title]:
        return await self._database.read(lambda s: store.latest_champions(s, guild_id))

    async def titles(self, guild_id: int, user_id: int, game: str) -> list[Title]:
        return await self._database.read(lambda s: store.titles(s, guild_id, user_id, game))

    async def note_role(self, title: Title, role_id: int) -> None:
        await self._database.write(
            lambda session: store.give_role(session, title.tournament_id, title.player.id, role_id)
        )

    async def took_role(self, user_id: int, role_id: int) -> None:
        await self._database.write(lambda s: store.take_role(s, user_id, role_id))


async def _rating_in(session: Session, tournament: Tournament, person: Human) -> int:
    """This season's, in the tournament's game."""
    season = (await guilds.settings(session, tournament.guild_id)).season
    key = key_for(tournament.guild_id, tournament.plan.rules.game, Table.RATINGS, season)
    return (await ratings.entry(session, key, person.id) or Rating()).score


async def rated_afresh(session: Session, tournament: Tournament) -> Tournament:
    """For seeding, since people may have joined a week before."""
    entrants = [
        replace(each, rating=await _rating_in(session, tournament, tournament.people[each.number]))
        for each in tournament.crosstable.entrants
    ]
    return replace(tournament, crosstable=replace(tournament.crosstable, entrants=tuple(entrants)))


async def _require_room(session: Session, guild_id: int) -> None:
    if len(await store.unfinished(session, guild_id)) >= MOST_UNFINISHED:
        raise errors.TooManyTournaments(MOST_UNFINISHED)


def _is_meant(tournament: Tournament, caller: Caller, ref: TournamentRef) -> bool:
    return tournament.guild_id == caller.guild_id and ref.stamp in (None, tournament.stamp)


async def _fetch(session: Session, caller: Caller, ref: TournamentRef) -> Tournament:
    tournament = await store.load(session, ref.id)
    if not tournament or tournament.stage is Stage.DRAFT or not _is_meant(tournament, caller, ref):
        raise errors.NoSuchTournament
    return tournament
