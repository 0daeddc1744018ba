"""The people whose challenges someone does not want, in any server."""

from dataclasses import dataclass

from bot.features.matches import store as matches
from bot.features.matches.match import Status
from bot.features.matches.saving import MatchStore
from bot.features.people import block_store
from bot.games.errors import Refusal
from bot.games.players import Human
from bot.services import Service, Services
from bot.text import msg, plural
from db.session import Session

MOST_BLOCKS = 200


class BlockedSelf(Refusal):
    template = msg("You cannot block yourself; choose someone else.")


class NotBlocked(Refusal):
    template = msg("You have not blocked that player, so nothing changed.")


@dataclass(eq=False)
class TooManyBlocks(Refusal):
    count: int
    template = plural(
        "You have blocked {count} player, which is the limit; unblock someone first.",
        "You have blocked {count} players, which is the limit; unblock someone first.",
    )


class BlockService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]

    async def blocked(self, player: Human) -> list[int]:
        return await self._database.read(lambda session: block_store.blocked_by(session, player.id))

    async def block(self, player: Human, other: Human) -> None:
        """Their challenges that are waiting are declined, like any other."""
        if other == player:
            raise BlockedSelf

        async def job(session: Session) -> None:
            await session.lock(player.id)
            blocked, now = await block_store.blocked_by(session, player.id), self._now()
            if other.id not in blocked:
                if len(blocked) >= MOST_BLOCKS:
                    raise TooManyBlocks(MOST_BLOCKS)
                await block_store.block(session, player.id, other.id)
            for found in await matches.unfinished(session, player.id):
                if found.players[found.host] != other:
                    continue
                offer = await matches.load(session, found.id, to_change=True)
                if offer and offer.status is Status.PENDING:
                    await self._store.save(session, offer, offer.decline(player, now))

        await self._database.write(job)

    async def unblock(self, player: Human, other: Human) -> None:
        if not await self._database.write(lambda s: block_store.unblock(s, player.id, other.id)):
            raise NotBlocked
