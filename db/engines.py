"""Connections to a SQLite file or a PostgreSQL server, as ``database.url`` names them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from db.postgres_url import PostgresUrl, UnreadableUrl

LOCK_WAIT_SECONDS = 5.0
# A commit survives a power cut, and erased data is overwritten.
PRAGMAS = ("PRAGMA journal_mode = WAL", "PRAGMA synchronous = FULL", "PRAGMA secure_delete = ON")


class UnusableDatabase(Exception):
    """Its text tells the operator what is wrong, and never holds a password."""


def is_postgres(url: str) -> bool:
    return url.startswith("postgresql://")


def describe(url: str) -> str:
    try:
        return str(PostgresUrl.parse(url)) if is_postgres(url) else url
    except UnreadableUrl:
        return "the PostgreSQL URL"


def unusable(url: str, verb: str, error: Exception) -> UnusableDatabase:
    cause = str(getattr(error, "orig", None) or getattr(error, "strerror", None) or error)
    with suppress(UnreadableUrl):
        for secret in PostgresUrl.parse(url).maybe_password:
            cause = cause.replace(secret, "***")
    return UnusableDatabase(f"Cannot {verb} {describe(url)}: {cause or 'no answer'}.")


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


async def connect_to_postgres(url: str) -> Any:
    """An asyncpg connection. It asks for no settings, since PgBouncer refuses most at start-up."""
    return await _asyncpg().connect(**PostgresUrl.parse(url).for_asyncpg())


def postgres_engine(connect: Callable[[], Awaitable[Any]], **pool: float) -> AsyncEngine:
    _asyncpg()
    return create_async_engine(
        "postgresql+asyncpg://", async_creator=connect, hide_parameters=True, **pool
    )


def engine_for(url: str) -> AsyncEngine:
    if is_postgres(url):
        return postgres_engine(partial(connect_to_postgres, url))
    return sqlite_engine(url)


def _asyncpg() -> Any:
    try:
        import asyncpg
    except ImportError:
        raise UnusableDatabase(
            'PostgreSQL needs the "postgres" extra: pip install ".[postgres]" in the checkout.'
        ) from None
    return asyncpg
