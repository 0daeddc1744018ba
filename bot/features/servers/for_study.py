"""Keeps the day's puzzles when a server changes its time zone."""

from bot.features.puzzles import store
from bot.features.servers.service import GuildService
from bot.features.servers.settings import GuildSettings
from bot.services import Service, Services
from db.session import Session


class DayKeeper(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[GuildService].on_change.append(self._keep_day)

    async def _keep_day(
        self, session: Session, guild_id: int, before: GuildSettings, after: GuildSettings
    ) -> GuildSettings:
        if after.timezone == before.timezone:
            return after
        old = before.today(now := self._now())
        return after.moved_from(old, await store.has_begun(session, guild_id, old.day), now)
