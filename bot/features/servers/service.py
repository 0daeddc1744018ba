"""Servers' settings, days and seasons, and their data after the bot leaves."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from datetime import timedelta
from typing import Any

from cachetools import LRUCache

from bot.features.matches.errors import Outdated
from bot.features.matches.match import Match
from bot.features.matches.saving import MatchStore
from bot.features.servers import store
from bot.features.servers.days import Today
from bot.features.servers.settings import GuildSettings
from bot.services import Service, Services
from db.failure import StorageFailed
from db.session import Session
from db.shards import Shard

KEPT_AFTER_LEAVING = timedelta(days=30)
_CACHED = 20_000
_PURGED_AT_ONCE = 1000

SettingsStep = Callable[[Session, int, GuildSettings, GuildSettings], Awaitable[GuildSettings]]


class GuildService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[MatchStore].starters.append(self._still_used)
        # Safe with several processes, because only the one that runs a server's shard changes it.
        self._settings: LRUCache[int, GuildSettings] = LRUCache(_CACHED)
        self.on_change: list[SettingsStep] = []
        """Each takes a server's id and its settings before and after a change, in the transaction
        that makes it, and returns what is to be stored."""
        self.on_join: list[Callable[[Session, int], Awaitable[None]]] = []
        """Each takes the id of a server that has just added the bot."""

    async def settings(self, guild_id: int) -> GuildSettings:
        if guild_id not in self._settings:
            loaded = await self._database.read(lambda session: store.settings(session, guild_id))
            self._settings.setdefault(guild_id, loaded)  # A change made meanwhile is newer.
        return self._settings[guild_id]

    async def settings_in(self, guild_id: int, locale: str | None) -> GuildSettings:
        """For an interaction, whose ``locale`` is kept for the messages that answer nothing."""
        settings = await self.settings(guild_id)
        if locale is None or locale == settings.locale:
            return settings
        # At once, so that the interactions behind this one do not all store it too.
        self._settings[guild_id] = noted = replace(settings, locale=locale)
        try:
            await self._database.write(lambda s: store.put(s, guild_id, {"locale": locale}))
        except StorageFailed:  # The next interaction tries again.
            self._settings.pop(guild_id, None)
        return noted

    async def today(self, guild_id: int) -> Today:
        return (await self.settings(guild_id)).today(self._now())

    async def set(self, guild_id: int, **values: Any) -> GuildSettings:
        return await self._change(guild_id, lambda old: replace(old, **values))

    async def recolour(self, guild_id: int, colours: dict[str, str]) -> GuildSettings:
        return await self._change(
            guild_id, lambda old: replace(old, theme=old.theme.recoloured(colours))
        )

    async def end_season(self, guild_id: int, season: int) -> GuildSettings:
        """Naming the season keeps a second tap from ending the next one too."""

        def advance(old: GuildSettings) -> GuildSettings:
            if old.season != season:
                raise Outdated
            return replace(old, season=season + 1)

        return await self._change(guild_id, advance)

    async def _change(
        self, guild_id: int, change: Callable[[GuildSettings], GuildSettings]
    ) -> GuildSettings:
        async def job(session: Session) -> GuildSettings:
            await session.lock(guild_id)
            before = await store.settings(session, guild_id)
            after = change(before)
            for step in self.on_change:
                after = await step(session, guild_id, before, after)
            await store.save(session, guild_id, before, after)
            return after

        self._settings.pop(guild_id, None)
        self._settings[guild_id] = await self._database.write(job)
        return self._settings[guild_id]

    async def _still_used(self, session: Session, match: Match) -> None:
        await store.still_used(session, match.guild_id)

    async def joined(self, guild_id: int) -> None:
        async def job(session: Session) -> None:
            await session.lock(guild_id)
            if not await store.is_member(session, guild_id):
                await store.joined(session, guild_id)
                for step in self.on_join:
                    await step(session, guild_id)

        await self._database.write(job)

    async def left(self, guild_id: int) -> None:
        await self._database.write(lambda session: store.left(session, guild_id, self._now()))

    async def reconcile(self, shard: Shard, present: Collection[int]) -> None:
        await self._database.write(
            lambda session: store.reconcile(session, shard, present, self._now())
        )

    async def purge(self, shard: Shard) -> None:
        """Deletes a slice of what is overdue, small enough to keep no move waiting."""
        moment = self._now() - KEPT_AFTER_LEAVING
        guild_id = await self._database.read(lambda s: store.left_before(s, shard, moment))
        if guild_id is not None:
            await self._database.write(lambda s: store.purge(s, guild_id, _PURGED_AT_ONCE))
            self._settings.pop(guild_id, None)
