"""People's preferences, which every interaction asks for."""

from datetime import timedelta
from typing import Any

from cachetools import LRUCache, TTLCache

from bot.features.people import store
from bot.features.people.preferences import Preferences
from bot.services import Service, Services
from db.session import Session

REMEMBERED_FOR = timedelta(minutes=1)
"""Not long, because the process of another shard may change them."""
_CACHED = 50_000


class PreferenceService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._cache = TTLCache[int, Preferences](
            _CACHED, REMEMBERED_FOR.total_seconds(), lambda: self._now().timestamp()
        )
        self._last_known = LRUCache[int, Preferences](_CACHED)

    async def of(self, user_id: int) -> Preferences:
        if known := self._cache.get(user_id):
            return known
        loaded = await self._database.read(lambda s: store.load(s, user_id), brief=True)
        chosen = self._cache.setdefault(user_id, loaded)  # A change made meanwhile is newer.
        self._last_known[user_id] = chosen
        return chosen

    async def last_known(self, user_id: int) -> Preferences:
        """For an opponent: as of their own latest interaction, so that a tap needs no query."""
        return self.if_known(user_id) or await self.of(user_id)

    def if_known(self, user_id: int) -> Preferences | None:
        return self._last_known.get(user_id)

    def known_people(self) -> list[int]:
        """The ids of those who have used this process lately."""
        return list(self._last_known)

    def remembered(self, user_id: int) -> Preferences:
        """The defaults, unless they have been asked for lately."""
        return self._cache.get(user_id) or Preferences()

    async def set(self, user_id: int, **values: Any) -> Preferences:
        """Takes fields of ``Preferences``. With none, it reads them afresh."""
        if "turns" in values:  # Choosing again says that direct messages are open now.
            values["dm_closed_at"] = None

        async def job(session: Session) -> Preferences:
            if values:
                await store.save(session, user_id, values)
            return await store.load(session, user_id)

        self.forget(user_id)
        run = self._database.write if values else self._database.read
        self._cache[user_id] = self._last_known[user_id] = chosen = await run(job)
        return chosen

    async def close_dm(self, user_id: int) -> None:
        await self._database.write(lambda s: store.note(s, user_id, {"dm_closed_at": self._now()}))
        self.forget(user_id)

    async def note_locale(self, user_id: int, locale: str) -> None:
        await self._database.write(lambda s: store.note(s, user_id, {"locale": locale}))
        self.forget(user_id)

    def forget(self, user_id: int) -> None:
        self._cache.pop(user_id, None)
        self._last_known.pop(user_id, None)
