"""Which match looks after which thread."""

from dataclasses import replace

from bot.features.matches import store as matches
from bot.features.matches.match import Match
from bot.features.matches.saving import THREAD_KEPT_OPEN, MatchStore
from bot.features.matches.venue import Venue
from bot.services import Service, Services
from db.session import Session


class ThreadService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]

    async def assign(self, match: Match, thread: Venue, message_id: int | None) -> Match:
        """Moves the match into the thread, where its board is that message."""

        async def job(session: Session) -> Match:
            stored = await matches.load(session, match.id, to_change=True)
            if not stored:
                return match
            moved = replace(stored.placed(thread, message_id), thread_id=thread.channel_id)
            return await self._store.save(session, stored, moved)

        return await self._database.write(job, brief=True)

    async def release(self, match: Match) -> Venue | None:
        """A while after the end, the thread to archive, unless a later match there inherits it."""
        thread_id = match.thread_id
        over_since = self._now() - match.changed_at
        if thread_id is None or not match.outcome or over_since < THREAD_KEPT_OPEN:
            return None

        async def job(session: Session) -> Venue | None:
            if stored := await matches.load(session, match.id, to_change=True):
                await self._store.save(session, stored, replace(stored, thread_id=None))
            inherited = await matches.bequeath_thread(session, match.guild_id, thread_id)
            return None if inherited else Venue.server(match.guild_id, thread_id)

        return await self._database.write(job, brief=True)
