"""What a repository needs of a connection.

A statement that runs often is built once, with ``bindparam``, since building one is slow.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from sqlalchemy import Delete, Insert, Select, Update

AnySelect = Select[*tuple[Any, ...]]
AnyRow = Any
"""A named tuple."""
Parameters = Mapping[str, Any] | None


class Changed(Protocol):
    @property
    def rowcount(self) -> int: ...


class Session(ABC):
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
        self, statement: Insert | Update, each: Sequence[Mapping[str, Any]]
    ) -> None:
        """Runs it once for each set of parameters, which all have the same names."""
        for parameters in each:
            await self.change(statement, parameters)

    @abstractmethod
    async def add(self, statement: Insert, parameters: Parameters) -> int:
        """Inserts one row, and returns the id that it was given."""

    @abstractmethod
    async def lock(self, key: int) -> None:
        """Waits for other transactions that locked ``key``."""
