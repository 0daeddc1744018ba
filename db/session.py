"""What a repository needs of a connection.

A statement that runs often is built once, with ``bindparam``, since building one is slow.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Protocol

from sqlalchemy import Delete, Insert, Select, Table, Update

AnySelect = Select[*tuple[Any, ...]]
AnyRow = Any
"""A named tuple."""
Parameters = Mapping[str, Any] | None


class Changed(Protocol):
    @property
    def rowcount(self) -> int: ...


class Session(ABC):
    insert: ClassVar[Callable[[Table], Any]]
    """The dialect's own, which knows ``ON CONFLICT``."""

    def __init__(self) -> None:
        self.after_commit: set[Callable[[], None]] = set()
        """What is to be called once its transaction is on disk."""

    @abstractmethod
    async def rows(self, query: AnySelect, parameters: Parameters = None) -> Sequence[AnyRow]: ...

    async def value(self, query: AnySelect, parameters: Parameters = None) -> Any:
        """The first column of the first row, or ``None``."""
        rows = await self.rows(query, parameters)
        return rows[0][0] if rows else None

    @abstractmethod
    async def change(
        self, statement: Insert | Update | Delete, parameters: Parameters = None
    ) -> Changed: ...

    async def change_each(
        self, statement: Insert | Update | Delete, each: Sequence[Mapping[str, Any]]
    ) -> None:
        """Runs it once for each set of parameters, which all have the same names."""
        for parameters in each:
            await self.change(statement, parameters)

    async def put(self, table: Table, *rows: Mapping[str, Any]) -> None:
        """Inserts each row, or sets its columns in the one that has its primary key."""
        if rows:
            await self.change_each(_upsert(type(self).insert, table, tuple(rows[0])), rows)

    @abstractmethod
    async def add(self, statement: Insert, parameters: Parameters) -> int:
        """Inserts one row, and returns the id that it was given."""

    @abstractmethod
    async def lock(self, key: int) -> None:
        """Waits for other transactions that locked ``key``."""


@cache
def _upsert(insert: Callable[[Table], Any], table: Table, names: tuple[str, ...]) -> Insert:
    statement = insert(table)
    changes = {name: statement.excluded[name] for name in names if not table.c[name].primary_key}
    upsert: Insert = statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    return upsert
