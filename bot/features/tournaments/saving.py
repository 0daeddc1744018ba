"""Saves a tournament with what it then owes, and follows results, bans and erasures."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.features.matches.boards import BoardService
from bot.features.matches.match import Match
from bot.features.matches.saving import MatchStore
from bot.features.moderation.service import ModerationService
from bot.features.moderation.voiding import VoidService
from bot.features.privacy.service import PrivacyService
from bot.features.servers import store as guilds
from bot.features.tournaments import owed, store
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.tournament import Tournament
from bot.games.players import Human
from bot.outbox import Row
from bot.services import Service, Services
from db.session import Session


class TournamentStore(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[MatchStore].followers.append(self._follow)
        services[BoardService].announced.append(self._signpost)
        services[PrivacyService].erasers.append(self._erase)
        services[VoidService].on_void.append(lambda session, last: self._follow(session, [last]))
        services[ModerationService].on_ban.append(self._ban)
        services[ModerationService].forfeits.append(self._is_paired)

    async def add(self, session: Session, new: Tournament, by_command: bool) -> Tournament:
        added = await store.add(session, new)
        await self._outbox.add(session, owed.on_adding(added, by_command))
        return added

    async def save(
        self, session: Session, before: Tournament, after: Tournament, now: datetime
    ) -> Tournament:
        """The change that ends a weekly tournament also opens the next."""
        after = await store.save(session, before, after.placed())
        await self._outbox.add(session, owed.on_change(before, after, now))
        if after.stage.is_over and not before.stage.is_over:
            zone = (await guilds.settings(session, after.guild_id)).zone
            if following := after.next_week(now, zone):
                await self.add(session, following, by_command=False)
        return after

    async def _follow(self, session: Session, ended: Sequence[Match]) -> None:
        """Matches that have finished, or been voided. Their pairings read the results from them."""
        if between_people := [match for match in ended if len(match.people) == 2]:
            for changed, match in await store.note_ended(session, between_people):
                await self._outbox.add(session, owed.on_result(changed, match, self._now()))

    async def _signpost(self, session: Session, match: Match) -> None:
        """In an arena, for each player whose last board is at another table than this new one. The
        channel itself has no messages to spare."""
        found = await store.round_of(session, match.id)
        if not found or found[0].crosstable.format.has_rounds:
            return
        for seat, person in enumerate(match.people):
            last = await store.last_played_at(session, found[0].id, person.id)
            if last and last not in (match.venue.channel_id, found[0].venue.channel_id):
                row = Row(owed.SIGNPOST, f"{match.id} {seat}", match.guild_id, last, self._now())
                await self._outbox.add(session, [row])

    async def _is_paired(self, session: Session, match: Match) -> bool:
        return bool(await store.round_of(session, match.series_id))

    async def _ban(self, session: Session, guild_id: int, user_id: int, banned: bool) -> None:
        """Their places in finished tournaments go, and come back when the ban is lifted."""
        if banned:
            await self._remove(session, guild_id, user_id)
        async for tournament, number in store.entries(session, guild_id, user_id, Stage.FINISHED):
            marked = replace(tournament, crosstable=tournament.crosstable.with_ban(number, banned))
            await self.save(session, tournament, marked, self._now())

    async def _remove(self, session: Session, guild_id: int, user_id: int) -> None:
        """From a server's unfinished tournaments, in which they then rank last."""
        await session.lock(guild_id)
        async for entered, number in store.entries(session, guild_id, user_id, *store.UNFINISHED):
            await self.save(session, entered, entered.without(number, Exit.REMOVED), self._now())

    async def _erase(self, session: Session, person: Human) -> None:
        taken = [
            Row(owed.TAKE_ROLE, f"{person.id} {role_id}", guild_id, 0, self._now())
            for guild_id, role_id in await store.roles_of(session, person.id)
        ]
        await self._outbox.add(session, taken)
        for guild_id in await store.servers_of(session, person.id):
            await self._remove(session, guild_id, person.id)
        await store.erase(session, person.id)
