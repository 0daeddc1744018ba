"""Connections to a SQLite file or a PostgreSQL server, as ``database.url`` names them."""

import asyncio
import os
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, event

from db.postgres_url import PostgresUrl, UnreadableUrl

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

LOCK_WAIT_SECONDS = 5.0
CONNECT_SECONDS = 10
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
    cause = " ".join(cause.split()).rstrip(".")  # libpq's have several lines.
    with suppress(UnreadableUrl):
        for secret in PostgresUrl.parse(url).maybe_password:
            cause = cause.replace(secret, "***")
    return UnusableDatabase(f"Cannot {verb} {describe(url)}: {cause or 'no answer'}.")


@contextmanager
def as_unusable(url: str, verb: str) -> Iterator[None]:
    """Whatever goes wrong within is told without the password."""
    try:
        yield
    except UnusableDatabase:
        raise
    except Exception as error:
        raise unusable(url, verb, error) from error


def sqlite_engine(path: str) -> "AsyncEngine":
    """For migrations and copies. It opens no transaction, so they can ``BEGIN IMMEDIATE``."""
    engine = _engine(
        URL.create("sqlite+aiosqlite", database=path),
        isolation_level="AUTOCOMMIT",
        connect_args={"timeout": LOCK_WAIT_SECONDS},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        cursor = connection.cursor()
        for pragma in PRAGMAS:
            cursor.execute(pragma)
        cursor.close()

    return engine


async def connect_to_postgres(url: str, autocommit: bool = False) -> Any:
    """A psycopg connection. It asks for no settings, since PgBouncer refuses most at start-up, and
    prepares no statements, since PgBouncer may give each transaction another session."""
    psycopg, read = _psycopg(), PostgresUrl.parse(url)
    if read.options.get("sslrootcert") == "system":  # The wheel's OpenSSL would look elsewhere.
        paths = ssl.get_default_verify_paths()
        for name, path in (("SSL_CERT_FILE", paths.cafile), ("SSL_CERT_DIR", paths.capath)):
            if path:
                os.environ.setdefault(name, path)
    known = [option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()]
    return await psycopg.AsyncConnection.connect(
        read.for_libpq(known),
        autocommit=autocommit,
        prepare_threshold=None,
        client_encoding="utf8",
        connect_timeout=max(int(read.options.get("connect_timeout", 0)), 0) or CONNECT_SECONDS,
    )


class Watchdog:
    """Cuts a silent connection. Cancelling its query would wait for the server to confirm."""

    def __init__(self, connection: Any, seconds: float) -> None:
        self._connection, self._seconds = connection, seconds
        self._timer: asyncio.TimerHandle | None = None
        self.fired = False

    def restart(self) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(self._seconds, self._fire)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _fire(self) -> None:
        self.fired = True
        if not self._connection.closed:
            twin = socket.fromfd(self._connection.fileno(), socket.AF_INET, socket.SOCK_STREAM)
            with twin, suppress(OSError):
                twin.shutdown(socket.SHUT_RDWR)


def postgres_engine(connect: Callable[[], Awaitable[Any]], **pool: float) -> "AsyncEngine":
    _psycopg()
    return _engine(
        "postgresql+psycopg://",
        async_creator=connect,
        use_native_hstore=False,
        execution_options={"preserve_rowcount": True},  # Of an INSERT too.
        **pool,
    )


def engine_for(url: str) -> "AsyncEngine":
    if is_postgres(url):
        return postgres_engine(partial(connect_to_postgres, url))
    return sqlite_engine(url)


@asynccontextmanager
async def connection_to(url: str) -> AsyncIterator["AsyncConnection"]:
    """For one piece of work, after which nothing stays open."""
    engine = engine_for(url)
    try:
        async with engine.connect() as connection:
            yield connection
    finally:
        await engine.dispose()


def _engine(url: URL | str, **options: Any) -> "AsyncEngine":
    """The import brings the ORM with it, 6 MB that a bot on SQLite does without."""
    from sqlalchemy.ext.asyncio import create_async_engine

    return create_async_engine(url, hide_parameters=True, **options)


def _psycopg() -> Any:
    try:
        import psycopg
    except ImportError:
        raise UnusableDatabase(
            'PostgreSQL needs the "postgres" extra: pip install ".[postgres]" in the checkout.'
        ) from None
    return psycopg
