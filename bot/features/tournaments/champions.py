"""Who has won a server's tournaments, and who holds the champion's role."""

from bot.features.tournaments import store
from bot.features.tournaments.rules.tournament import Title
from bot.services import Service


class ChampionService(Service):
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
