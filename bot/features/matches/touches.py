"""When players last touched a match without changing it, as with half a move.

These are kept in memory until the match is next saved. A restart costs a needless ping at most, or
leaves unrated the timeout of a player who could not be told of their turn.
"""

from datetime import datetime

from cachetools import LRUCache

from bot.features.matches.match import Match
from bot.features.notices import rules as notices
from bot.games.players import Human
from bot.games.rules import Seat

_KEPT = 50_000


class Touches:
    def __init__(self) -> None:
        self._latest = LRUCache[tuple[int, int], datetime](_KEPT)

    def note(self, match_id: int, player: Human, at: datetime) -> None:
        self._latest[match_id, player.id] = at

    def latest(self, match: Match, player: Human) -> datetime | None:
        return self._latest.get((match.id, player.id))

    def onto(self, match: Match) -> Match:
        for seat, player in zip(Seat, match.players, strict=True):
            if isinstance(player, Human) and (at := self.latest(match, player)):
                match = notices.seen(match, seat, at)
        return match
