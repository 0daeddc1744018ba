"""Runs SQLAlchemy Core statements straight on aiosqlite.

SQLAlchemy's own engine makes four trips to aiosqlite's thread for each query, and waking a thread
costs more than the query does; here there is one. ``benchmarks/storage.py`` measures the saving.
This leans on SQLAlchemy's compiler, so a test holds its results equal to the engine's.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import aiosqlite
from cachetools import LRUCache
from sqlalchemy import Delete, Insert, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.cache_key import CacheKey

from db import engines
from db.session import AnyRow, AnySelect, Parameters, Session

_DIALECT = sqlite.dialect(paramstyle="named")
Statement = AnySelect | Insert | Update | Delete


class _Compiled:
    def __init__(self, statement: Statement, key: CacheKey | None, names: tuple[str, ...]) -> None:
        self._key = key
        self._sql = statement.compile(dialect=_DIALECT, cache_key=key, column_keys=list(names))
        self._to_stored = {
            name: convert
            for bind, name in self._sql.bind_names.items()
            if not bind.expanding
            and (convert := bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT))
        }
        self._expands = bool(self._sql.post_compile_params or self._sql.literal_execute_params)
        columns = list(getattr(statement, "selected_columns", ()))
        self._from_stored = [
            (index, convert)
            for index, column in enumerate(columns)
            if (convert := column.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None))
        ]
        fields = [column.key or "" for column in columns]
        self._row: Any = namedtuple("Row", fields, rename=True)  # type: ignore[misc]

    def bind(self, key: CacheKey | None, parameters: Parameters) -> tuple[str, dict[str, Any]]:
        if key and key.params:
            parameters = {**key.params, **(parameters or {})}
        if key and key is not self._key:  # A statement of the same shape, with values of its own.
            parameters = self._sql.construct_params(parameters, key.bindparams, escape_names=False)
        if not self._expands:
            return self._sql.string, self.stored(self._sql.construct_params(parameters))
        expanded = self._sql.construct_expanded_state(parameters)
        values = dict(expanded.parameters)
        for name, convert in (*self._to_stored.items(), *expanded.processors.items()):
            values[name] = convert(values[name])
        return expanded.statement, values

    def stored(self, parameters: Mapping[str, Any]) -> dict[str, Any]:
        convert = self._to_stored
        return {n: convert[n](value) if n in convert else value for n, value in parameters.items()}

    def row(self, stored: Any) -> AnyRow:
        values = list(stored)
        for index, convert in self._from_stored:
            values[index] = convert(values[index])
        return self._row._make(values)


_compiled = LRUCache[object, _Compiled](maxsize=512)


@lru_cache(maxsize=256)  # A key is slow to hash, and most statements are built once.
def _compile(statement: Statement, names: tuple[str, ...]) -> tuple[_Compiled, CacheKey | None]:
    """Statements that differ only in their values share a key, and are compiled once."""
    key = statement._generate_cache_key()
    if key is None:  # SQLAlchemy cannot cache a few, such as an insert of several rows.
        return _Compiled(statement, None, names), None
    compiled = _compiled.get((key.key, names))
    if compiled is None:
        compiled = _compiled[key.key, names] = _Compiled(statement, key, names)
    return compiled, key


class AtOnce:
    """Stands in for aiosqlite's connection, and makes no trip to its thread.

    On a busy event loop each trip takes a whole round, and all other writes wait meanwhile.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def begin_if_free(self) -> bool:
        """False if it would have to wait for the lock."""
        self._connection.execute("PRAGMA busy_timeout = 0")
        try:
            self._connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
        finally:
            self._connection.execute(
                f"PRAGMA busy_timeout = {engines.LOCK_WAIT_SECONDS * 1000:.0f}"
            )
        return True

    async def execute(self, sql: str, parameters: dict[str, Any]) -> sqlite3.Cursor:
        return self._connection.execute(sql, parameters)

    async def execute_fetchall(self, sql: str, parameters: dict[str, Any]) -> list[Any]:
        return self._connection.execute(sql, parameters).fetchall()

    async def executemany(self, sql: str, each: list[dict[str, Any]]) -> None:
        self._connection.executemany(sql, each)


class SqliteSession(Session):
    insert = sqlite.insert

    def __init__(self, connection: aiosqlite.Connection | AtOnce) -> None:
        super().__init__()
        self._connection = connection
        self.wrote = False

    async def rows(self, query: AnySelect, parameters: Parameters = None) -> Sequence[AnyRow]:
        compiled, key = _compile(query, ())
        found = await self._connection.execute_fetchall(*compiled.bind(key, parameters))
        return [compiled.row(stored) for stored in found]

    async def change(
        self, statement: Insert | Update | Delete, parameters: Parameters = None
    ) -> aiosqlite.Cursor | sqlite3.Cursor:
        self.wrote = True
        compiled, key = _compile(statement, tuple(parameters or ()))
        return await self._connection.execute(*compiled.bind(key, parameters))

    async def change_each(
        self, statement: Insert | Update | Delete, each: Sequence[Mapping[str, Any]]
    ) -> None:
        if each:
            self.wrote = True
            compiled, key = _compile(statement, tuple(each[0]))
            sql, first = compiled.bind(key, each[0])
            await self._connection.executemany(sql, [first | compiled.stored(p) for p in each])

    async def add(self, statement: Insert, parameters: Parameters) -> int:
        added = (await self.change(statement, parameters)).lastrowid
        assert added is not None
        return added

    async def lock(self, key: int) -> None:
        """There is only one transaction at a time."""
