"""Spreads out what the bot sends by itself, such as the 128 boards of a tournament's round."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta

_WINDOW = timedelta(seconds=5)

IN_A_CHANNEL = 5
"""Rows in each window. A channel is said to take five messages in five seconds."""

IN_ALL = 200
"""Discord's global limit is 50 requests a second."""


class Pacer:
    """Kept in memory, since one process posts in a channel."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._recent: list[tuple[datetime, int]] = []

    def resting(self) -> set[int]:
        """The channels that have had their share."""
        now = self._now()
        self._recent = [turn for turn in self._recent if now - _WINDOW < turn[0] <= now]
        counts = Counter(channel_id for _, channel_id in self._recent)
        return {channel for channel, count in counts.items() if channel and count >= IN_A_CHANNEL}

    def admits(self, channel_id: int) -> bool:
        """Whether a row may go now, which then counts. Channel 0 has only the global limit."""
        if channel_id in self.resting() or len(self._recent) >= IN_ALL:
            return False
        self._recent.append((self._now(), channel_id))
        return True
