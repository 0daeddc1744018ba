"""PostgreSQL: a transaction for each write, whose commits the server groups by itself."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import BigInteger, Delete, Insert, Update, bindparam, exc, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.domain.errors import StorageFailed
from db.database import Database, Job, T, failure
from db.engines import postgres_engine
from db.session import AnyRow, AnySelect, Changed, Parameters, Session

CONNECTIONS = 10
_DEADLOCK = "40P01"
_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))


@contextmanager
def _as_storage_failure(uncertain: bool = False) -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, exc.ProgrammingError):  # Bugs.
        raise
    except Exception as error:
        from_driver = type(error).__module__.startswith("asyncpg")
        if from_driver or isinstance(error, exc.DBAPIError | exc.TimeoutError | OSError):
            raise failure(getattr(error, "orig", None) or error, uncertain) from error
        raise


class _PostgresSession(Session):
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection

    async def rows(self, query: AnySelect, parameters: Parameters = None) -> Sequence[AnyRow]:
        return (await self._connection.execute(query, parameters)).all()

    async def change(
        self, statement: Insert | Update | Delete, parameters: Parameters = None
    ) -> Changed:
        return await self._connection.execute(statement, parameters)

    async def add(self, statement: Insert, parameters: Parameters) -> int:
        key = (await self._connection.execute(statement, parameters)).inserted_primary_key
        assert key is not None
        return int(key[0])

    async def lock(self, key: int) -> None:
        await self._connection.execute(_LOCK, {"key": key})


class Postgres(Database):
    def __init__(self, url: str) -> None:
        self._engine = postgres_engine(url, CONNECTIONS)
        self._readers = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._waiting = 0

    @property
    def waiting(self) -> int:
        return self._waiting

    async def read(self, job: Job[T]) -> T:
        return await _with_a_second_try(self._read, job)

    async def write(self, job: Job[T]) -> T:
        self._waiting += 1
        try:
            return await _with_a_second_try(self._commit, job)
        finally:
            self._waiting -= 1

    async def close(self) -> None:
        await self._engine.dispose()

    async def _read(self, job: Job[T]) -> T:
        with _as_storage_failure():
            async with self._readers.connect() as connection:
                return await job(_PostgresSession(connection))

    async def _commit(self, job: Job[T]) -> T:
        with _as_storage_failure():
            async with self._engine.connect() as connection:
                result = await job(_PostgresSession(connection))
                with _as_storage_failure(uncertain=True):
                    await connection.commit()
                return result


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
