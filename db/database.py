"""Reads and transactions, whichever database runs them."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sqlalchemy import select

from db.failure import StorageFailed
from db.schema import heartbeats
from db.session import Session

T = TypeVar("T")
Job = Callable[[Session], Awaitable[T]]
"""Touches only the database, so it never waits on Discord or a search, and may be run again."""

_ANYTHING = select(heartbeats).limit(1)

log = logging.getLogger(__name__)


class Database(ABC):
    """Raises ``StorageFailed`` when it is locked, full, damaged or out of reach."""

    @abstractmethod
    async def read(self, job: Job[T], *, brief: bool = False) -> T:
        """A ``brief`` job touches a few rows, each through an index, so SQLite may run its
        statements on the event loop. Waits for the lock and for a commit stay in a thread."""

    @abstractmethod
    async def write(self, job: Job[T], *, brief: bool = False) -> T:
        """Runs ``job`` as one transaction: all of it is on disk, or it raises and none is."""

    @property
    @abstractmethod
    def waiting(self) -> int:
        """How many writes are not yet committed."""

    async def erase(self, job: Job[T]) -> T:
        """A write after which what it deleted is cleared out of any files that the bot keeps."""
        return await self.write(job)

    @abstractmethod
    async def close(self) -> None: ...

    async def ping(self) -> None:
        await self.read(lambda session: session.rows(_ANYTHING))


def failure(cause: object, uncertain: bool = False) -> StorageFailed:
    log.warning("The database failed: %s", cause)
    return StorageFailed(uncertain)
