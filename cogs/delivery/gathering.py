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
        self._wanted: dict[int, dict[int, Edit]] = {}

    def ask(self, channel_id: int, match_id: int, edit: Edit) -> None:
        """``edit`` must show the match as it stands when its turn comes."""
        if channel_id not in self._wanted:
            self._wanted[channel_id] = {}
            self._background.start(self._work_off(channel_id), "Gathering edits")
        self._wanted[channel_id][match_id] = edit

    async def _work_off(self, channel_id: int) -> None:
        wanted = self._wanted[channel_id]
        try:
            while wanted:
                match_id = next(iter(wanted))
                await self._background.start(wanted.pop(match_id)(), f"Match {match_id}")
                await asyncio.sleep(PAUSE)
        finally:
            del self._wanted[channel_id]
