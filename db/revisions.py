"""The schema's revisions: which one a database has, and the migration to another."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, inspect, text

from db import engines, sqlite_file
from db.engines import UnusableDatabase, as_unusable, connection_to, describe, is_postgres, unusable
from db.schema import metadata

MIGRATIONS = Path(__file__).with_name("migrations")
_VERSION_TABLE = "CREATE TABLE nttbot_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"
_MIGRATION_LOCK = -1
"""An advisory lock's key; those from 0 up stand for servers."""

log = logging.getLogger(__name__)


def revisions() -> list[str]:
    """Oldest first. Read from the file names, which spares most starts the import of Alembic."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


async def stored_revision(url: str) -> str | None:
    """The schema's revision, or ``None`` for a new database. Changes nothing.

    Raises ``UnusableDatabase`` if it is out of reach, damaged, another program's, or too new.
    """
    tables, revision = await (
        _look_at_server(url) if is_postgres(url) else asyncio.to_thread(_look_at_file, Path(url))
    )
    if revision is None and tables:
        raise UnusableDatabase(f"{describe(url)} holds another program's tables; choose another.")
    if revision is not None and revision not in revisions():
        raise UnusableDatabase(
            f"{describe(url)} has schema {revision}, newer than this nttbot's {revisions()[-1]}. "
            "Upgrade nttbot, or restore the backup from before the migration."
        )
    return revision


async def require_stored(url: str) -> str:
    revision = await stored_revision(url)
    if revision is None:
        raise UnusableDatabase(f"There is no nttbot database at {describe(url)} yet.")
    return revision


def create_file(path: Path) -> None:
    """A new SQLite database with the newest schema. Of several processes, one does the work.

    The migrations give the same, but would leave Alembic and the ORM in memory.
    """
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        isolation_level="AUTOCOMMIT",
        connect_args={"timeout": engines.LOCK_WAIT_SECONDS},
        poolclass=NullPool,
    )
    with as_unusable(str(path), "set up"):
        path.parent.mkdir(parents=True, exist_ok=True)
        sqlite_file.forget_stamp(path)
        with engine.connect() as connection:
            run = connection.exec_driver_sql
            for statement in (*engines.PRAGMAS, "BEGIN IMMEDIATE"):
                run(statement)
            if not inspect(connection).get_table_names():
                metadata.create_all(connection)
                run(_VERSION_TABLE)
                run("INSERT INTO nttbot_version VALUES (?)", (revisions()[-1],))
                log.info("Created %s with schema %s.", path, revisions()[-1])
            run("COMMIT")


async def migrate(
    url: str, to: str, before_changing: Callable[[], Awaitable[None]] | None = None
) -> None:
    """In one transaction. Of several processes, one does the work.

    ``before_changing`` is called, with the others locked out, if the database already has a schema.
    """
    if await stored_revision(url) == to:
        return
    with as_unusable(url, "set up"):
        if not is_postgres(url):
            Path(url).parent.mkdir(parents=True, exist_ok=True)
            sqlite_file.forget_stamp(Path(url))
        async with connection_to(url) as connection:
            if is_postgres(url):
                await connection.execute(text("SET LOCAL lock_timeout = 0"))
                await connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
            else:
                await connection.execute(text("BEGIN IMMEDIATE"))
            _, revision = await connection.run_sync(_look)
            if revision != to:
                if revision is not None and before_changing:
                    await before_changing()
                await connection.run_sync(_run_alembic, to)
                log.info("Migrated %s to schema %s.", describe(url), to)
            await (connection.commit() if is_postgres(url) else connection.execute(text("COMMIT")))


def _run_alembic(connection: Connection, to: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)


def _look(connection: Connection) -> tuple[list[str], str | None]:
    tables = inspect(connection).get_table_names()
    if "nttbot_version" not in tables:
        return tables, None
    return tables, connection.scalar(text("SELECT version_num FROM nttbot_version"))


async def _look_at_server(url: str) -> tuple[list[str], str | None]:
    with as_unusable(url, "reach"):
        async with connection_to(url) as connection:
            return await connection.run_sync(_look)


def open_read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def _look_at_file(path: Path) -> tuple[list[str], str | None]:
    damaged = UnusableDatabase(
        f"{path} is damaged or is not a SQLite database. It was left untouched; restore a backup "
        "with nttbot restore."
    )
    try:
        if path.is_dir():
            raise UnusableDatabase(f"{path} is a folder; database.url must name a file.")
        sqlite_file.require_whole(path)
        if not path.exists():
            return [], None
        with open_read_only(path) as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged
            listed = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            tables = [name for (name,) in listed]
            if "nttbot_version" not in tables:
                return tables, None
            row = connection.execute("SELECT version_num FROM nttbot_version").fetchone()
            return tables, row and row[0]
    except (sqlite3.OperationalError, OSError) as error:
        raise unusable(str(path), "open", error) from error
    except sqlite3.DatabaseError as error:
        raise damaged from error
