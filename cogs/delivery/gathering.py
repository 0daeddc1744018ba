"""Gathers many wishes for an edit into few edits."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from cogs.delivery.background import Background

PAUSE = 2.0
"""Seconds between two gathered edits in a channel. Discord is said to allow five in five."""

Edit = Callable[[], Coroutine[Any, Any, None]]


class Gatherer:
    """A quiet channel's edit is made at once. The others take turns, with a pause after each."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._wanted: dict[int, dict[str, Edit]] = {}

    def ask(self, channel_id: int, subject: str, edit: Edit) -> None:
        """``subject`` names the message, and ``edit`` shows it as it stands when its turn comes."""
        if channel_id not in self._wanted:
            self._wanted[channel_id] = {}
            self._background.start(self._work_off(channel_id), "Gathering edits")
        self._wanted[channel_id][subject] = edit

    async def _work_off(self, channel_id: int) -> None:
        wanted = self._wanted[channel_id]
        try:
            while wanted:
                subject = next(iter(wanted))
                await self._background.start(wanted.pop(subject)(), subject)
                await asyncio.sleep(PAUSE)
        finally:
            del self._wanted[channel_id]
