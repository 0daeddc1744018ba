"""What a repository needs of a connection."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import BigInteger, CursorResult, Executable, Row, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

AnyRow = Row[*tuple[Any, ...]]

_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))


class Session:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection
        self.wrote = False

    async def rows(
        self, statement: Executable, parameters: Mapping[str, Any] | None = None
    ) -> Sequence[AnyRow]:
        return (await self._connection.execute(statement, parameters)).all()

    async def value(
        self, statement: Executable, parameters: Mapping[str, Any] | None = None
    ) -> Any:
        """The first column of the first row, or ``None``."""
        return (await self._connection.execute(statement, parameters)).scalar()

    async def change(
        self,
        statement: Executable,
        parameters: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None,
    ) -> CursorResult[*tuple[Any, ...]]:
        self.wrote = True
        return await self._connection.execute(statement, parameters)

    async def lock(self, key: int) -> None:
        """Waits for other transactions that locked ``key``. SQLite has only one at a time."""
        if self._connection.dialect.name == "postgresql":
            await self._connection.execute(_LOCK, {"key": key})
