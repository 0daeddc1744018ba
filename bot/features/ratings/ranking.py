"""A ranked place lapses with time. Whatever shows the ratings brings them up to date first."""

from bot.features.ratings import store
from bot.features.servers import store as guilds
from bot.features.servers.service import GuildService
from bot.features.servers.settings import GuildSettings
from bot.services import Service, Services
from db.session import Session


class Ranking(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[GuildService].on_change.append(self._close_season)

    async def refresh(self, guild_id: int) -> None:
        """It writes only when a place has lapsed."""

        async def lapsed(session: Session) -> bool:
            season = (await guilds.settings(session, guild_id)).season
            return await store.any_lapsed(session, guild_id, season, self._now())

        async def unrank(session: Session) -> None:
            await session.lock(guild_id)
            season = (await guilds.settings(session, guild_id)).season
            await store.unrank_lapsed(session, guild_id, season, self._now())

        if await self._database.read(lapsed, brief=True):
            await self._database.write(unrank)

    async def _close_season(
        self, session: Session, guild_id: int, before: GuildSettings, after: GuildSettings
    ) -> GuildSettings:
        """An archived table keeps the medals that it had on its last day."""
        if after.season != before.season:
            await store.unrank_lapsed(session, guild_id, before.season, self._now())
        return after
