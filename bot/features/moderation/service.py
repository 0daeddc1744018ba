"""Banning a player in a server, and taking one off its leaderboards."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.features.matches import store as matches
from bot.features.matches.match import Match
from bot.features.matches.saving import MatchStore
from bot.features.people import block_store
from bot.features.ratings import store as standings
from bot.features.servers import store as guilds
from bot.games.errors import Refusal
from bot.games.players import Human
from bot.services import Service, Services
from bot.text import msg
from db.session import Session


class AlreadyBanned(Refusal):
    template = msg("That player is banned here already; `/ntt-admin unban` lifts it.")


class NotBanned(Refusal):
    template = msg("That player is not banned here, so nothing changed.")


class NotListed(Refusal):
    template = msg("That player is on none of this season's leaderboards, so nothing changed.")


class Stopped(NamedTuple):
    """How many of a player's challenges and matches a ban stops."""

    ended: int
    """These count for nobody."""
    forfeited: int
    """These belong to a feature that makes the player resign them."""


class ModerationService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self.on_ban: list[Callable[[Session, int, int, bool], Awaitable[None]]] = [
            standings.mark_banned
        ]
        """Each takes a server's id, a player's, and whether they are now banned there."""
        self.forfeits: list[Callable[[Session, Match], Awaitable[bool]]] = []
        """A ban does not end a match that any of these says it will have the player resign."""

    async def require_not_banned(self, guild_id: int, player: Human) -> None:
        if await self._database.read(lambda s: block_store.is_banned(s, guild_id, player.id)):
            raise AlreadyBanned

    async def ban(self, guild_id: int, player: Human) -> Stopped:
        async def job(session: Session) -> Stopped:
            # A move locks its match and then the server, so the same order is kept here.
            for found in await matches.unfinished(session, player.id, guild_id):
                await matches.load(session, found.id, to_change=True)
            await session.lock(guild_id)
            if await block_store.is_banned(session, guild_id, player.id):
                raise AlreadyBanned
            now, ended, forfeited = self._now(), 0, 0
            await block_store.ban(session, guild_id, player.id)
            for step in self.on_ban:
                await step(session, guild_id, player.id, True)
            for match in await matches.unfinished(session, player.id, guild_id):
                if any([await forfeits(session, match) for forfeits in self.forfeits]):
                    forfeited += 1
                elif not match.computer:
                    await self._store.save(session, match, match.end(now))
                    ended += 1
            return Stopped(ended, forfeited)

        return await self._database.write(job)

    async def unban(self, guild_id: int, player: Human) -> None:
        async def job(session: Session) -> None:
            await session.lock(guild_id)
            if not await block_store.is_banned(session, guild_id, player.id):
                raise NotBanned
            await block_store.unban(session, guild_id, player.id)
            for step in self.on_ban:
                await step(session, guild_id, player.id, False)

        await self._database.write(job)

    async def remove(self, guild_id: int, player: Human) -> None:
        """Also off the tables that run on across seasons, which are kept under 0."""

        async def job(session: Session) -> None:
            await session.lock(guild_id)
            season = (await guilds.settings(session, guild_id)).season
            if not await standings.mark_removed(session, guild_id, player.id, [season, 0]):
                raise NotListed

        await self._database.write(job)
