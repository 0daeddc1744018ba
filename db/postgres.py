"""PostgreSQL: a transaction for each write, whose commits the server groups by itself."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager, contextmanager
from typing import Any

from sqlalchemy import (
    BigInteger,
    CursorResult,
    Delete,
    Executable,
    Insert,
    Update,
    bindparam,
    exc,
    func,
    select,
)
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from db import engines
from db.database import Database, Job, T, failure
from db.engines import Watchdog
from db.failure import StorageFailed
from db.session import AnyRow, AnySelect, Changed, Parameters, Session

CONNECTIONS = 10
SILENCE_SECONDS = 10.0
"""Either end gives up a connection on which it has waited this long for the other."""
_RUNS_BEFORE_PREPARING = 2
_DEADLOCK = "40P01"
_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))


class _Silence(TimeoutError):
    def __init__(self) -> None:
        super().__init__(f"no answer in {SILENCE_SECONDS:g} seconds")


@contextmanager
def _as_storage_failure(uncertain: bool = False) -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, exc.ProgrammingError):  # Bugs.
        raise
    except Exception as error:
        from_driver = type(error).__module__.startswith("psycopg")
        if from_driver or isinstance(error, exc.DBAPIError | exc.TimeoutError | OSError):
            cause = getattr(error, "orig", None) or error
            raise failure(" ".join(str(cause).split()) or "no answer", uncertain) from error
        raise


class _PostgresSession(Session):
    insert = postgresql.insert

    def __init__(self, connection: AsyncConnection, watchdog: Watchdog) -> None:
        super().__init__()
        self._connection, self._watchdog = connection, watchdog

    async def rows(self, query: AnySelect, parameters: Parameters = None) -> Sequence[AnyRow]:
        return (await self._execute(query, parameters)).all()

    async def change(
        self, statement: Insert | Update | Delete, parameters: Parameters = None
    ) -> Changed:
        return await self._execute(statement, parameters)

    async def change_each(
        self, statement: Insert | Update | Delete, each: Sequence[Mapping[str, Any]]
    ) -> None:
        if each:
            await self._answer(self._connection.execute(statement, each))

    async def add(self, statement: Insert, parameters: Parameters) -> int:
        key = (await self._execute(statement, parameters)).inserted_primary_key
        assert key is not None
        return int(key[0])

    async def lock(self, key: int) -> None:
        await self._execute(_LOCK, {"key": key})

    async def commit(self) -> None:
        with _as_storage_failure(uncertain=True):
            await self._answer(self._connection.commit())

    async def _execute(self, statement: Executable, parameters: Parameters) -> CursorResult[Any]:
        return await self._answer(self._connection.execute(statement, parameters))

    async def _answer(self, request: Awaitable[T]) -> T:
        self._watchdog.restart()
        try:
            return await request
        except exc.DBAPIError as error:
            if self._watchdog.fired:
                raise _Silence from error
            raise


class Postgres(Database):
    def __init__(self, url: str) -> None:
        self._url = url
        self._engine = engines.postgres_engine(
            self._connect, pool_size=CONNECTIONS, max_overflow=0, pool_timeout=SILENCE_SECONDS
        )
        self._readers = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        # For one transaction, since PgBouncer may share a session. The second limit frees the locks
        # of a transaction whose connection went silent.
        self._limits = select(
            func.set_config("lock_timeout", f"{engines.LOCK_WAIT_SECONDS}s", True),
            func.set_config("idle_in_transaction_session_timeout", f"{SILENCE_SECONDS}s", True),
        )
        self._watchdogs: dict[Any, Watchdog] = {}
        self._jobs: set[asyncio.Task[Any]] = set()
        self._waiting = 0
        self._last_success = time.monotonic()

    @property
    def waiting(self) -> int:
        return self._waiting

    async def read(self, job: Job[T], *, brief: bool = False) -> T:
        return await self._see_through(self._read, job)

    async def write(self, job: Job[T], *, brief: bool = False) -> T:
        self._waiting += 1
        try:
            return await self._see_through(self._commit, job)
        finally:
            self._waiting -= 1

    async def close(self) -> None:
        if self._jobs:
            await asyncio.wait(self._jobs)
        await self._engine.dispose()
        for watchdog in self._watchdogs.values():
            watchdog.stop()

    async def _see_through(self, run: Callable[[Job[T]], Awaitable[T]], job: Job[T]) -> T:
        """In a task of its own, so that a caller who gives up need not wait for the server."""
        task = asyncio.create_task(_with_a_second_try(run, job))
        self._jobs.add(task)
        task.add_done_callback(self._forget)
        await asyncio.wait([task])
        return task.result()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._jobs.remove(task)
        if not task.cancelled():
            task.exception()  # Its caller may have gone.

    async def _read(self, job: Job[T]) -> T:
        async with self._session(self._readers) as session:
            return await job(session)

    async def _commit(self, job: Job[T]) -> T:
        async with self._session(self._engine) as session:
            await session.rows(self._limits)
            result = await job(session)
            await session.commit()
            for call in session.after_commit:
                call()
            return result

    async def _connect(self) -> Any:
        driver = await engines.connect_to_postgres(self._url)
        self._watchdogs = {d: w for d, w in self._watchdogs.items() if not d.closed}
        self._watchdogs[driver] = Watchdog(driver, SILENCE_SECONDS)
        self._watchdogs[driver].restart()  # The first queries may meet silence too.
        # Only a server's own session can keep prepared statements. A pooler makes up its id.
        (pid,) = await (await driver.execute("SELECT pg_backend_pid()")).fetchone()
        await driver.rollback()
        if pid == driver.info.backend_pid:
            driver.prepare_threshold = _RUNS_BEFORE_PREPARING
        return driver

    async def _take_connection(self, engine: AsyncEngine) -> AsyncConnection:
        """Waits for a free one as long as other jobs succeed, since a burst is no failure."""
        while True:
            try:
                return await engine.connect()
            except exc.TimeoutError:
                if time.monotonic() - self._last_success >= SILENCE_SECONDS:
                    raise

    @asynccontextmanager
    async def _session(self, engine: AsyncEngine) -> AsyncIterator[_PostgresSession]:
        with _as_storage_failure():
            async with aclosing(await self._take_connection(engine)) as connection:
                driver = (await connection.get_raw_connection()).driver_connection
                watchdog = self._watchdogs.get(driver) or Watchdog(driver, SILENCE_SECONDS)
                try:
                    yield _PostgresSession(connection, watchdog)
                    self._last_success = time.monotonic()
                finally:
                    try:
                        if connection.in_transaction():
                            await connection.rollback()
                    finally:
                        watchdog.stop()


async def _with_a_second_try(run: Callable[[Job[T]], Awaitable[T]], job: Job[T]) -> T:
    """For a deadlock's victim, and for a connection from before the server restarted."""
    try:
        return await run(job)
    except StorageFailed as failed:
        cause = failed.__cause__
        passing = isinstance(cause, exc.DBAPIError) and (
            cause.connection_invalidated or getattr(cause.orig, "sqlstate", "") == _DEADLOCK
        )
        if failed.uncertain or not passing:
            raise
        return await run(job)
