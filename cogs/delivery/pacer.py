"""Spreads out what the bot sends by itself, such as the 128 boards of a tournament's round."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta

from bot.outbox import Row

_WINDOW = timedelta(seconds=5)

IN_A_CHANNEL = 5
"""Rows in each window. A channel is said to take five messages in five seconds."""

IN_ALL = 200
"""Discord's global limit is 50 requests a second."""


GATHERED_FOR = timedelta(seconds=2)
"""Between two edits of a message that many people change, as with their votes."""


class Pacer:
    """Kept in memory, since one process posts in a channel."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._recent: list[tuple[datetime, Row]] = []
        self._counts = Counter[int]()

    def resting(self) -> set[int]:
        """The channels that have had their share. Ask this before ``admits``."""
        now = self._now()
        self._recent = [(at, row) for at, row in self._recent if now - _WINDOW < at <= now]
        self._counts = Counter(row.channel_id for _, row in self._recent if row.channel_id)
        return {channel_id for channel_id, count in self._counts.items() if count >= IN_A_CHANNEL}

    def admits(self, row: Row, gathered: bool) -> bool:
        """Whether the row may go now, which then counts."""
        now = self._now()
        if len(self._recent) >= IN_ALL or self._counts[row.channel_id] >= IN_A_CHANNEL:
            return False
        if gathered and any(r.key == row.key and now - at < GATHERED_FOR for at, r in self._recent):
            return False
        self._recent.append((now, row))
        self._counts[row.channel_id] += bool(row.channel_id)
        return True
