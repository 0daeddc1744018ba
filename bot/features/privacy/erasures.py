"""Erasures that outlast a restore, and that reach a running bot from the command line."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from hashlib import sha256

from sqlalchemy import select

from bot.features.matches.last_boards import LastBoards
from bot.features.people.service import PreferenceService
from bot.features.privacy.service import PrivacyService
from bot.games.players import Human
from bot.outbox import Row
from bot.services import Service, Services
from db.schema import erasures, heartbeats, matches, metadata
from db.session import Session

ERASURE = "erasure"
"""Tells a shard's process of one that was made elsewhere. Its detail is the person's mark."""


def mark_of(user_id: int) -> str:
    """Recognises an id in a backup, without being that id."""
    return sha256(b"nttbot erasure %d" % user_id).hexdigest()[:32]


class Erasures(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._privacy = services[PrivacyService]
        self._preferences = services[PreferenceService]
        self._last_boards = services[LastBoards]
        self._privacy.erasers.append(self._note)

    async def _note(self, session: Session, player: Human) -> None:
        await session.put(erasures, {"mark": mark_of(player.id), "erased_at": self._now()})

    async def erase_from_outside(self, user_id: int) -> bool:
        """For a process that is not the bot. Returns whether anything was stored about them."""
        known, mark = user_id in await self._database.read(_people), mark_of(user_id)
        await self._privacy.erase(Human(user_id))

        async def tell_the_shards(session: Session) -> None:
            shards = await session.rows(select(heartbeats.c.shard_id).distinct())
            # Each row goes by the lowest server id of its shard.
            rows = (Row(ERASURE, f"{mark} {n}", n << 22, 0, self._now(), mark) for (n,) in shards)
            await self._outbox.add(session, rows)

        await self._database.write(tell_the_shards)
        return known

    async def drop_cached(self, mark: str) -> None:
        for user_id in self._preferences.known_people():
            if mark_of(user_id) == mark:
                self._preferences.forget(user_id)
                await self._database.read(partial(self._last_boards.forget, player=Human(user_id)))

    async def repeat(self, made: Mapping[str, datetime]) -> int:
        """In a restored database, makes the erasures that it has missed. Returns how many."""
        had: dict[str, datetime] = dict(
            await self._database.read(lambda s: s.rows(select(erasures)))
        )
        missed = {mark: at for mark, at in made.items() if mark not in had or had[mark] < at}
        back = [n for n in await self._database.read(_people) if mark_of(n) in missed]
        for user_id in back:
            await self._privacy.erase(Human(user_id))
        rows = [{"mark": mark, "erased_at": at} for mark, at in missed.items()]
        await self._database.write(lambda session: session.put(erasures, *rows))
        return len(back)


async def _people(session: Session) -> set[int]:
    columns = [table.c.user_id for table in metadata.tables.values() if "user_id" in table.c]
    return {
        user_id
        for column in (*columns, matches.c.first_id, matches.c.second_id)
        for (user_id,) in await session.rows(select(column).where(column > 0).distinct())
    }
