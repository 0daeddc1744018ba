"""Clears deleted data out of a SQLite file and its ``-wal``.

``secure_delete`` is not enough. The ``-wal`` keeps old pages, and a row that moved between pages
can leave a copy behind, which only rebuilding the file removes.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing

OWE_REBUILD = "PRAGMA user_version = 1"
"""Committed with the erasure, so that a restart knows of it."""
RETRY_SECONDS = 1.0
PAUSE_FACTOR = 100
"""Writes wait for a rebuild, so the next one waits this many times as long as the last took."""
PATIENCE_SECONDS = 0.1
"""A rebuild that has taken longer gives way to a write, and is begun again later."""
GIVES_WAY_FOR_SECONDS = 3600.0
"""If no moment was quiet enough in that time, writes wait."""
_CALLER_WAIT_SECONDS = 1.0

log = logging.getLogger(__name__)


class Scrubber:
    def __init__(self, path: str, writing: asyncio.Lock, wanted: Callable[[], bool]) -> None:
        """``wanted`` says whether a write is waiting for the lock."""
        self._path, self._writing, self._wanted = path, writing, wanted
        self._owed_since = 0.0
        self._rebuild_owed = self._log_owed = False
        self._paused_until = 0.0
        self._closing = False
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def resume(self) -> None:
        """Takes up what an earlier run left undone."""
        (owed,) = await asyncio.to_thread(self._execute, "PRAGMA user_version")
        await self.scrub(rebuild=bool(owed))

    async def scrub(self, rebuild: bool = True) -> None:
        """Goes on in the background if the file is large, or a backup still reads the old pages."""
        if rebuild and not self._rebuild_owed:
            self._rebuild_owed, self._owed_since = True, time.monotonic()
        self._log_owed = True
        self._wake.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())
        await asyncio.wait([self._task], timeout=_CALLER_WAIT_SECONDS)

    async def close(self) -> None:
        """Makes a last try at what is owed."""
        self._closing = True
        self._wake.set()
        if self._task:
            await self._task

    async def _work(self) -> None:
        while True:
            self._wake.clear()
            last_try = self._closing
            async with self._writing:
                if self._rebuild_owed and (last_try or time.monotonic() >= self._paused_until):
                    await self._rebuild()
            if self._log_owed:  # Most of the work, which writes need not wait for.
                await asyncio.to_thread(self._checkpoint, "PASSIVE")
                async with self._writing:
                    self._log_owed = not await asyncio.to_thread(self._checkpoint, "TRUNCATE")
            if last_try or not (self._rebuild_owed or self._log_owed):
                return
            retry = asyncio.get_running_loop().call_later(RETRY_SECONDS, self._wake.set)
            await self._wake.wait()
            retry.cancel()

    async def _rebuild(self) -> None:
        began = time.monotonic()
        polite = not self._closing and began < self._owed_since + GIVES_WAY_FOR_SECONDS

        def gives_way() -> bool:
            return polite and self._wanted() and time.monotonic() >= began + PATIENCE_SECONDS

        try:
            await asyncio.to_thread(self._execute, "VACUUM", gives_way)
            await asyncio.to_thread(self._execute, "PRAGMA user_version = 0")
            self._rebuild_owed = False
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                log.warning("Cannot yet rebuild %s after an erasure: %s", self._path, error)
        self._log_owed = True
        self._paused_until = began + (time.monotonic() - began) * PAUSE_FACTOR

    def _checkpoint(self, mode: str) -> bool:
        try:
            busy, _, _ = self._execute(f"PRAGMA wal_checkpoint({mode})")
        except sqlite3.Error:
            return False
        return not busy

    def _execute(self, statement: str, stop: Callable[[], bool] | None = None) -> tuple[int, ...]:
        # Writes wait meanwhile, so this waits only briefly for others.
        with closing(sqlite3.connect(self._path, timeout=0.1)) as connection:
            connection.set_progress_handler(stop, 5000)
            return tuple(connection.execute(statement).fetchone() or ())
