"""``nttbot run`` without one of the things that db/ does by hand for SQLite."""

import sys
from collections.abc import Sequence
from typing import Any

from bot.cli import main
from db import sqlite
from db.engines import sqlite_engine
from db.session import Session

_connections: dict[Any, Any] = {}


class EngineSession(Session):
    """SQLAlchemy's engine at its best: on open connections, with no pool and no transactions."""

    insert = sqlite.SqliteSession.insert

    def __init__(self, driver: Any) -> None:
        super().__init__()
        self._connection, self.wrote = _connections[driver], False

    async def rows(self, query: Any, parameters: Any = None) -> Sequence[Any]:
        return list(await self._connection.execute(query, parameters))

    async def change(self, statement: Any, parameters: Any = None) -> Any:
        self.wrote = True
        return await self._connection.execute(statement, parameters)

    async def add(self, statement: Any, parameters: Any) -> int:
        return int((await self.change(statement, parameters)).inserted_primary_key[0])

    async def lock(self, key: int) -> None:
        """There is only one transaction at a time."""


async def connect_through_engine(path: str) -> sqlite.Sqlite:
    engine = sqlite_engine(path)
    for _ in range(1 + sqlite._READERS):
        connection = await engine.connect()
        _connections[(await connection.get_raw_connection()).driver_connection] = connection
    return sqlite.Sqlite(path, None, *_connections)


def never_brief(run: Any) -> Any:
    return lambda database, job, brief=False: run(database, job)


_NOT_BRIEF = [(sqlite.Sqlite, n, never_brief(getattr(sqlite.Sqlite, n))) for n in ("read", "write")]
WITHOUT = {
    "session": [
        (sqlite, "SqliteSession", EngineSession),
        (sqlite.Sqlite, "connect", connect_through_engine),
        *_NOT_BRIEF,
    ],
    "brief": _NOT_BRIEF,
    "groups": [(sqlite, "_LARGEST_GROUP", 1)],
    "nothing": [],
}

if __name__ == "__main__":
    for owner, name, plain in WITHOUT[sys.argv[1]]:
        assert hasattr(owner, name), name
        setattr(owner, name, plain)
    main(["run"])
