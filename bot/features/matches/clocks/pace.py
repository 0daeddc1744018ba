"""Spreads out the boards that the bot posts by itself, such as the 128 of a tournament's round."""

from datetime import datetime, timedelta

from cachetools import LRUCache

from bot.features.matches.clocks import store as clocks
from bot.features.matches.match import Match
from bot.services import Service, Services

BETWEEN_BOARDS = timedelta(seconds=1.25)
"""A channel is said to take five messages in five seconds, of which a card may need one."""
_AT_ONCE = 4
_TURN_LASTS = timedelta(seconds=10)
"""Turns that were missed, as in an outage, are dealt again, or they would all be taken together."""


class Pace(Service):
    """Kept in memory, since one process posts in a channel. After a restart it deals anew."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._last_turn = LRUCache[int, datetime](10_000)
        """By channel."""
        self._turns = LRUCache[int, datetime](100_000)
        """By match."""

    async def admits(self, match: Match) -> bool:
        """Whether its board may be posted now. If not, it is due again when its turn comes."""
        now, channel_id = self._now(), match.venue.channel_id
        turn = self._turns.pop(match.id, None)
        if turn is None or now - turn > _TURN_LASTS:
            rested = now - _AT_ONCE * BETWEEN_BOARDS
            turn = max(self._last_turn.get(channel_id, rested), rested) + BETWEEN_BOARDS
            self._last_turn[channel_id] = turn
        if turn <= now:
            return True
        self._turns[match.id] = turn
        await self._database.write(lambda s: clocks.put_off(s, match.id, turn), brief=True)
        return False
