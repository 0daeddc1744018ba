"""Work that outlives the interaction or the sweep that began it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from bot.metrics import Metrics
from cogs.delivery.failures import Undelivered
from db.failure import StorageFailed

log = logging.getLogger(__name__)


def report(error: BaseException, subject: str, metrics: Metrics) -> None:
    """Counts and logs a failure. Only a bug deserves a traceback."""
    if isinstance(error, StorageFailed):
        metrics.errors.labels("storage").inc()
        log.warning("%s: the database was not available.", subject)
    elif isinstance(error, Undelivered):
        metrics.errors.labels("discord").inc()
        log.warning("%s: Discord did not take a message (%s).", subject, error)
    else:
        metrics.errors.labels("bug").inc()
        log.error("%s failed.", subject, exc_info=error)


class Background:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any], subject: str) -> asyncio.Task[None]:
        async def reported() -> None:
            try:
                await work
            except Exception as error:
                report(error, subject, self._metrics)

        task = asyncio.create_task(reported(), name=subject)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may be cancelled before it begins.
        return task

    async def close(self) -> None:
        """Cancelling loses nothing: the sweeper takes up what was left, after the next start."""
        while running := [task for task in self._tasks if not task.done()]:
            for task in running:
                task.cancel()
            await asyncio.wait(running)
