"""SQLite: one writer, whose waiting writes share a commit, and a few readers."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiosqlite

from db import engines, sqlite_file
from db.database import Database, Job, T, failure
from db.scrubber import OWE_REBUILD, Scrubber
from db.sqlite_session import AtOnce, SqliteSession

_READERS = 3
_LARGEST_GROUP = 64


@contextmanager
def _as_storage_failure() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):  # Bugs.
        raise
    except sqlite3.Error as error:
        raise failure(error) from error


@dataclass(slots=True)
class _Write:
    job: Job[Any]
    brief: bool
    done: asyncio.Future[Any]
    erases: bool
    result: Any = None
    error: Exception | None = None

    def settle(self) -> None:
        if self.done.cancelled():
            return
        if self.error:
            self.done.set_exception(self.error)
        else:
            self.done.set_result(self.result)


class Sqlite(Database):
    def __init__(
        self,
        path: str,
        at_once: AtOnce,
        writer: aiosqlite.Connection,
        *readers: aiosqlite.Connection,
    ) -> None:
        """``at_once`` is the writer's own connection, for when its thread is idle."""
        self._path = Path(path)
        self._at_once = at_once
        self._writer = writer
        self._reading = dict.fromkeys(readers, 0)
        self._queue: deque[_Write] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._committing = 0
        self._writing = asyncio.Lock()
        self._scrubber = Scrubber(path, self._writing, lambda: self.waiting > 0)

    @classmethod
    async def connect(cls, path: str) -> "Sqlite":
        opened: list[sqlite3.Connection] = []

        def open_one() -> sqlite3.Connection:
            wait = engines.LOCK_WAIT_SECONDS
            opened.append(
                sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
            )
            return opened[-1]

        connections = []
        try:
            for _ in range(1 + _READERS):
                connections.append(await aiosqlite.Connection(open_one, iter_chunk_size=64))
                await connections[-1].executescript(";".join(engines.PRAGMAS))
            await asyncio.to_thread(sqlite_file.stamp, Path(path))
        except BaseException as error:
            for connection in connections:  # One left open would keep the process alive.
                await connection.close()
            if isinstance(error, sqlite3.Error | OSError):
                raise engines.unusable(path, "open", error) from error
            raise
        database = cls(path, AtOnce(opened[0]), *connections)
        await database._scrubber.resume()  # The last run may have been killed.
        return database

    @property
    def waiting(self) -> int:
        return len(self._queue) + self._committing

    async def read(self, job: Job[T], *, brief: bool = False) -> T:
        if brief and not self._writing.locked():  # Or it would see what is not yet committed.
            with _as_storage_failure():
                return await job(SqliteSession(self._at_once))
        reader = min(self._reading, key=self._reading.__getitem__)
        self._reading[reader] += 1
        try:
            with _as_storage_failure():
                return await job(SqliteSession(reader))
        finally:
            self._reading[reader] -= 1

    async def write(self, job: Job[T], *, brief: bool = False) -> T:
        return await self._enqueue(job, brief, erases=False)

    async def erase(self, job: Job[T]) -> T:
        result = await self._enqueue(job, brief=False, erases=True)
        await self._scrubber.scrub()
        return result

    async def close(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])
        await self._scrubber.close()
        for connection in (*self._reading, self._writer):
            await connection.close()
        sqlite_file.after_closing(self._path)

    def _enqueue(self, job: Job[T], brief: bool, erases: bool) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Write(job, brief, done, erases))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return done

    async def _drain(self) -> None:
        refused: list[_Write] = []
        while self._queue:
            size = min(len(self._queue), _LARGEST_GROUP)
            group = [self._queue.popleft() for _ in range(size)]
            self._committing = size
            try:
                async with self._writing:
                    with _as_storage_failure():
                        spoiler = await self._commit(group)
            except Exception as error:
                for write in group:
                    write.error = error
            else:
                if spoiler:
                    self._queue.extendleft(w for w in reversed(group) if w is not spoiler)
                    if spoiler is not group[0]:  # What it failed on may be an earlier one's change,
                        refused.append(spoiler)  # which its caller must then be able to read.
                        continue
                    group = [spoiler]
            self._committing = 0
            for write in (*group, *refused):
                write.settle()
            refused.clear()

    async def _commit(self, group: list[_Write]) -> _Write | None:
        """Commits the group, or rolls it back and returns the write that failed half-way."""
        writer = self._writer
        if not (group[0].brief and self._at_once.begin_if_free()):
            await writer.execute_fetchall("BEGIN IMMEDIATE")
        after_commit: set[Callable[[], None]] = set()
        try:
            for write in group:
                session = SqliteSession(self._at_once if write.brief else writer)
                write.error = None
                try:
                    with _as_storage_failure():
                        write.result = await write.job(session)
                    after_commit |= session.after_commit
                except Exception as error:
                    write.error = error
                    if session.wrote or not writer.in_transaction:
                        return write
            if any(write.erases for write in group):
                await writer.execute_fetchall(OWE_REBUILD)
            await writer.commit()
            for call in after_commit:
                call()
            return None
        finally:
            if writer.in_transaction:
                await writer.rollback()
