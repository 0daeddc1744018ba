"""Runs reads and transactions. When ``write`` returns, the change is on disk."""

import asyncio
import logging
import sqlite3
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import exc, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.domain.errors import StorageFailed
from db.engines import is_postgres, postgres_engine, sqlite_engine
from db.schema import heartbeats
from db.session import Session
from db.upgrade import upgrade

T = TypeVar("T")
Job = Callable[[Session], Awaitable[T]]
"""Touches only the database, so it never waits on Discord or a search, and may be run again."""

_LARGEST_GROUP = 64
_DEADLOCK = "40P01"

log = logging.getLogger(__name__)


async def open_database(url: str) -> "Database":
    """Checks the database, brings its schema up to date and connects."""
    await upgrade(url)
    return Postgres(url) if is_postgres(url) else Sqlite(url)


@contextmanager
def _as_storage_failure(uncertain: bool = False) -> Iterator[None]:
    """Locked, full, damaged or out of reach. A broken constraint is a bug, and passes through."""
    try:
        yield
    except (exc.IntegrityError, exc.ProgrammingError):
        raise
    except Exception as error:
        driver = type(error).__module__.startswith("asyncpg")
        if not driver and not isinstance(
            error, exc.DBAPIError | exc.TimeoutError | sqlite3.Error | OSError
        ):
            raise
        log.warning("The database failed: %s", getattr(error, "orig", None) or error)
        raise StorageFailed(uncertain) from error


class Database(ABC):
    def __init__(self, readers: AsyncEngine) -> None:
        self._readers = readers

    async def read(self, job: Job[T]) -> T:
        with _as_storage_failure():
            async with self._readers.connect() as connection:
                return await job(Session(connection))

    async def ping(self) -> None:
        await self.read(lambda session: session.rows(select(heartbeats).limit(1)))

    @abstractmethod
    async def write(self, job: Job[T]) -> T:
        """Runs ``job`` as one transaction: all of it is stored, or it raises and none is."""

    @property
    @abstractmethod
    def waiting(self) -> int:
        """How many writes are not yet committed."""

    async def close(self) -> None:
        await self._readers.dispose()


@dataclass(slots=True)
class _Write:
    job: Job[Any]
    done: asyncio.Future[Any]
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
    """One writer. Writes that queue up while a commit waits for the disk share the next one."""

    def __init__(self, path: str) -> None:
        super().__init__(sqlite_engine(path, connections=3))
        self._engine = sqlite_engine(path)
        self._writer: AsyncConnection | None = None
        self._queue: deque[_Write] = deque()
        self._draining: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        return len(self._queue)

    async def write(self, job: Job[T]) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Write(job, done))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await done

    async def close(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])
        if self._writer:
            await self._writer.close()
            self._writer = None
        await self._engine.dispose()
        await super().close()

    async def _drain(self) -> None:
        while self._queue:
            size = min(len(self._queue), _LARGEST_GROUP)
            group = [self._queue.popleft() for _ in range(size)]
            try:
                with _as_storage_failure():
                    spoiler = await self._commit(group)
            except Exception as error:
                for write in group:
                    write.error = error
            else:
                if spoiler:
                    self._queue.extendleft(w for w in reversed(group) if w is not spoiler)
                    group = [spoiler]
            for write in group:
                write.settle()

    async def _commit(self, group: list[_Write]) -> _Write | None:
        """Commits the group, or rolls it back and returns the write that failed half-way."""
        if self._writer is None or self._writer.invalidated:
            if self._writer:
                await self._writer.close()
            self._writer = await self._engine.connect()
        driver: Any = (await self._writer.get_raw_connection()).driver_connection
        await driver.execute_fetchall("BEGIN IMMEDIATE")
        try:
            for write in group:
                session, write.error = Session(self._writer), None
                try:
                    with _as_storage_failure():
                        write.result = await write.job(session)
                except Exception as error:
                    write.error = error
                    if session.wrote or not driver.in_transaction:
                        return write
            await driver.commit()
            return None
        finally:
            if driver.in_transaction:
                await driver.rollback()


class Postgres(Database):
    """A transaction for each write; the server groups the commits itself."""

    def __init__(self, url: str) -> None:
        self._engine = postgres_engine(url, connections=10)
        super().__init__(self._engine.execution_options(isolation_level="AUTOCOMMIT"))
        self._waiting = 0

    @property
    def waiting(self) -> int:
        return self._waiting

    async def read(self, job: Job[T]) -> T:
        return await _with_a_second_try(super().read, job)

    async def write(self, job: Job[T]) -> T:
        self._waiting += 1
        try:
            return await _with_a_second_try(self._commit, job)
        finally:
            self._waiting -= 1

    async def _commit(self, job: Job[T]) -> T:
        with _as_storage_failure():
            async with self._engine.connect() as connection:
                result = await job(Session(connection))
                with _as_storage_failure(uncertain=True):
                    await connection.commit()
                return result


async def _with_a_second_try(run: Callable[[Job[T]], Awaitable[T]], job: Job[T]) -> T:
    """For a deadlock's victim, and for a connection from before the server restarted."""
    try:
        return await run(job)
    except StorageFailed as failure:
        cause = failure.__cause__
        passing = isinstance(cause, exc.DBAPIError) and (
            cause.connection_invalidated or getattr(cause.orig, "sqlstate", "") == _DEADLOCK
        )
        if failure.uncertain or not passing:
            raise
        return await run(job)
