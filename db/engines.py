"""Connections to a SQLite file or a PostgreSQL server, as ``database.url`` names them."""

from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

LOCK_WAIT_SECONDS = 5.0
# A commit survives a power cut, and erased data is overwritten.
PRAGMAS = ("PRAGMA journal_mode = WAL", "PRAGMA synchronous = FULL", "PRAGMA secure_delete = ON")


class UnusableDatabase(Exception):
    """Its text tells the operator what is wrong, and never holds a password."""


def is_postgres(url: str) -> bool:
    return url.startswith("postgresql://")


def describe(url: str) -> str:
    if not is_postgres(url):
        return url
    return make_url(url).set(query={}).render_as_string(hide_password=True)


def unusable(url: str, verb: str, error: Exception) -> UnusableDatabase:
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return UnusableDatabase(f"Cannot {verb} {describe(url)}: {str(cause) or 'no answer'}.")


def sqlite_engine(path: str) -> AsyncEngine:
    """For migrations and copies. It opens no transaction, so they can ``BEGIN IMMEDIATE``."""
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=path),
        isolation_level="AUTOCOMMIT",
        connect_args={"timeout": LOCK_WAIT_SECONDS},
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        cursor = connection.cursor()
        for pragma in PRAGMAS:
            cursor.execute(pragma)
        cursor.close()

    return engine


def postgres_engine(url: str, connections: int = 1) -> AsyncEngine:
    try:
        import asyncpg
    except ImportError:
        raise UnusableDatabase(
            'PostgreSQL needs the "postgres" extra: pip install ".[postgres]" in the checkout.'
        ) from None

    async def connect() -> Any:
        # asyncpg reads the URL itself, so libpq's options such as sslmode work.
        wait = {"lock_timeout": f"{round(LOCK_WAIT_SECONDS * 1000)}ms"}
        return await asyncpg.connect(url, timeout=10, server_settings=wait)

    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=connect,
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
    )


def engine_for(url: str) -> AsyncEngine:
    return postgres_engine(url) if is_postgres(url) else sqlite_engine(url)
