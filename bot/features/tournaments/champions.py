"""The end of a tournament: its podium is announced once, and the champion's role passes on."""

from bot.features.tournaments import store as tournaments
from bot.features.tournaments.rules.event import Event, Title
from bot.services import Service


class ChampionService(Service):
    async def claim_podium(self, event: Event) -> bool:
        """True once, and committed before the winners are pinged, so that they never are twice."""
        return await self._database.write(lambda s: tournaments.claim_podium(s, event.id))

    async def podium_posted(self, event: Event) -> None:
        await self._database.write(lambda s: tournaments.podium_posted(s, event.id))

    async def role_holders(self, guild_id: int) -> set[tuple[int, int]]:
        """Ids of people and roles. Discord does not tell the bot who holds a role."""
        return await self._database.read(lambda s: tournaments.role_holders(s, guild_id))

    async def latest(self, guild_id: int) -> list[Title]:
        return await self._database.read(lambda s: tournaments.latest_champions(s, guild_id))

    async def gave_role(self, title: Title, role_id: int) -> None:
        await self._database.write(
            lambda session: tournaments.give_role(session, title.event_id, title.player.id, role_id)
        )

    async def took_role(self, user_id: int, role_id: int) -> None:
        await self._database.write(lambda s: tournaments.take_role(s, user_id, role_id))
