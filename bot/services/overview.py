"""A person's own matches, in every game and wherever they are played."""

from bot.domain.match import Match
from bot.services.match_store import MatchStore
from bot.services.requests import Caller, Ref
from db import matches
from db.session import Session


class OverviewService:
    def __init__(self, store: MatchStore) -> None:
        self._store = store

    async def find(self, caller: Caller, ref: Ref) -> Match:
        """A match that may be seen from where the caller is, or their own from anywhere."""

        async def job(session: Session) -> Match:
            match = await matches.load(session, ref.id)
            if match and match.stamp == ref.stamp and caller.player in match.players:
                return match
            return await self._store.fetch(session, caller, ref)

        return await self._store.database.read(job)
