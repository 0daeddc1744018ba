"""Runs SQLAlchemy Core statements straight on aiosqlite.

SQLAlchemy's own engine makes four trips to aiosqlite's thread for each query. Waking a thread
costs more than the query does, and these trips were most of the CPU of a tap; here there is one.
"""

from collections import namedtuple
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import aiosqlite
from sqlalchemy import Delete, Insert, Update
from sqlalchemy.dialects.sqlite import dialect

from db.session import AnyRow, AnySelect, Parameters, Session

_DIALECT = dialect(paramstyle="named")
Statement = AnySelect | Insert | Update | Delete


class _Compiled:
    def __init__(self, statement: Statement, names: tuple[str, ...]) -> None:
        self._sql = statement.compile(dialect=_DIALECT, column_keys=list(names))
        self._to_stored = {
            name: convert
            for bind, name in self._sql.bind_names.items()
            if not bind.expanding
            and (convert := bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT))
        }
        columns = list(getattr(statement, "selected_columns", ()))
        self._from_stored = [
            (index, convert)
            for index, column in enumerate(columns)
            if (convert := column.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None))
        ]
        self._row = _row_type(tuple(column.key or "" for column in columns))

    def bind(self, parameters: Parameters) -> tuple[str, dict[str, Any]]:
        expanded = self._sql.construct_expanded_state(parameters)
        values = dict(expanded.parameters)
        for name, convert in self._to_stored.items():
            values[name] = convert(values[name])
        return expanded.statement, values

    def row(self, stored: Any) -> AnyRow:
        values = list(stored)
        for index, convert in self._from_stored:
            values[index] = convert(values[index])
        return self._row._make(values)


@lru_cache(maxsize=256)
def _row_type(names: tuple[str, ...]) -> Any:
    return namedtuple("Row", names, rename=True)


_compile = lru_cache(maxsize=256)(_Compiled)


class SqliteSession(Session):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.wrote = False

    async def rows(self, query: AnySelect, parameters: Parameters = None) -> Sequence[AnyRow]:
        compiled = _compile(query, ())
        found = await self._connection.execute_fetchall(*compiled.bind(parameters))
        return [compiled.row(stored) for stored in found]

    async def change(
        self, statement: Insert | Update | Delete, parameters: Parameters = None
    ) -> aiosqlite.Cursor:
        self.wrote = True
        compiled = _compile(statement, tuple(parameters or ()))
        return await self._connection.execute(*compiled.bind(parameters))

    async def add(self, statement: Insert, parameters: Parameters) -> int:
        added = (await self.change(statement, parameters)).lastrowid
        assert added is not None
        return added

    async def lock(self, key: int) -> None:
        """There is only one transaction at a time."""
