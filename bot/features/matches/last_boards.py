"""Keeps the board that each person last used, of whatever kind."""

from contextlib import suppress
from datetime import timedelta

from cachetools import TTLCache

from bot.features.matches import last_board_store as last_boards
from bot.features.matches.last_board_store import Key, LastBoard
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller
from bot.games.players import Human
from bot.services import Service, Services
from db.failure import StorageFailed
from db.session import Session

_MATCH = "match"
_REMEMBERED_FOR = timedelta(minutes=1)
"""Not long, because outside servers the process of another shard may change it."""
_CACHED = 50_000


def is_match(last: LastBoard | None, match: Match) -> bool:
    """Both legs of a series count as one board."""
    return last is not None and (last.kind, last.subject) == (_MATCH, str(match.series_id))


class LastBoards(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._cache = TTLCache[Key, LastBoard](
            _CACHED, _REMEMBERED_FOR.total_seconds(), lambda: self._now().timestamp()
        )

    async def of(self, caller: Caller, game: str) -> LastBoard | None:
        key = Key(caller.player.id, caller.guild_id, game)
        if known := self._cache.get(key):
            return known
        loaded = await self._database.read(lambda s: last_boards.load(s, key), brief=True)
        return loaded and self._cache.setdefault(key, loaded)  # A change made meanwhile is newer.

    async def put(
        self, session: Session, caller: Caller, game: str, kind: str, subject: str
    ) -> None:
        key = Key(caller.player.id, caller.guild_id, game)
        self._cache[key] = board = LastBoard(kind, subject, self._now())
        await last_boards.save(session, key, board)

    async def use(self, caller: Caller, match: Match, anew: bool = False) -> None:
        """Writes only if the caller has turned from another board, or has chosen this one
        ``anew``. It never fails the request in which the match was used."""
        if match.outcome or not (match.kind.open_to_all or caller.player in match.players):
            return
        with suppress(StorageFailed):
            if anew or not is_match(await self.of(caller, match.game), match):
                subject = str(match.series_id)
                await self._database.write(
                    lambda s: self.put(s, caller, match.game, _MATCH, subject), brief=True
                )

    async def forget(self, session: Session, player: Human) -> None:
        """For an erasure, which deletes the rows itself."""
        for key in [key for key in self._cache if key.user_id == player.id]:
            self._cache.pop(key, None)
