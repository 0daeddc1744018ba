"""Consistent copies of a database: backups, and moves between SQLite and PostgreSQL."""

import asyncio
import hashlib
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import MetaData, Table, func, insert, select, text

from db import sqlite_file
from db.engines import UnusableDatabase, as_unusable, connection_to, describe, is_postgres, unusable
from db.revisions import migrate, open_read_only, require_stored, stored_revision
from db.session import AnyRow

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection


async def back_up(url: str, path: Path, replace: bool = False) -> None:
    """Writes a SQLite file, whichever kind the source is. The bot may be running."""
    await require_stored(url)
    draft = path.with_name(f"{path.name}.part")
    try:
        await asyncio.to_thread(_make_room, path, draft, replace)
        if is_postgres(url):
            await copy(url, str(draft))
        else:
            await asyncio.to_thread(_copy_file, Path(url), draft)
        try:
            await stored_revision(str(draft))
        except UnusableDatabase as error:
            raise UnusableDatabase(f"{path} did not read back, so it was not kept.") from error
        await asyncio.to_thread(sqlite_file.rename, draft, path)
    except (OSError, sqlite3.Error) as error:
        raise unusable(str(path), "write", error) from error
    finally:
        await asyncio.to_thread(sqlite_file.discard, draft)


async def copy(source_url: str, target_url: str, replace: bool = False) -> dict[str, int]:
    """Fills an empty database from one snapshot of another, and returns the rows of each table.

    The copy is committed only once it reads back the same as the source. With ``replace``, the
    same transaction first empties the target, which must be PostgreSQL.
    """

    async def refuse() -> None:
        raise UnusableDatabase(
            f"{describe(target_url)} has another schema than the source; copy into a new database."
        )

    await migrate(target_url, await require_stored(source_url), None if replace else refuse)
    with as_unusable(target_url, "copy to"):
        async with connection_to(source_url) as source, connection_to(target_url) as target:
            snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            await source.execute(text(snapshot if is_postgres(source_url) else "BEGIN"))
            if not is_postgres(target_url):
                await target.execute(text("BEGIN IMMEDIATE"))
            counts = await _copy_tables(source, target, describe(target_url), replace)
            await (target.commit() if is_postgres(target_url) else target.execute(text("COMMIT")))
            return counts


async def _copy_tables(
    source: "AsyncConnection", target: "AsyncConnection", to: str, replace: bool
) -> dict[str, int]:
    # Reflected, because the backup before a migration is of an older schema than db.schema.
    ours, theirs = MetaData(), MetaData()
    await source.run_sync(ours.reflect)
    await target.run_sync(theirs.reflect)
    counts = {}
    for name in sorted(ours.tables.keys() - {"nttbot_version"}):
        original, table = ours.tables[name], theirs.tables[name]
        if replace:
            await target.execute(text(f'TRUNCATE "{name}"'))
        if await target.scalar(select(func.count()).select_from(table)):
            raise UnusableDatabase(f"{to} already holds data; copy into an empty database.")
        written = _Digest()
        async for rows in _batches(source, original):
            await target.execute(insert(table), [row._asdict() for row in rows])
            written.add(rows)
        found = _Digest()
        async for rows in _batches(target, table):
            found.add(rows)
        if vars(found) != vars(written):
            raise UnusableDatabase(f"The copy of the table {name} differs, so none of it was kept.")
        counts[name] = written.rows
        await _set_last_id(target, table, await _last_id(source, original))
    return counts


class _Digest:
    """Independent of the rows' order, because the databases sort text differently."""

    def __init__(self) -> None:
        self.rows = self.total = 0

    def add(self, rows: Sequence[AnyRow]) -> None:
        self.rows += len(rows)
        self.total += sum(
            int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows
        )


async def _batches(connection: "AsyncConnection", table: Table) -> AsyncIterator[Sequence[AnyRow]]:
    async with connection.stream(select(table)) as result:
        async for rows in result.partitions(500):
            yield rows


async def _last_id(connection: "AsyncConnection", table: Table) -> int | None:
    """The highest id that the table ever gave out, since those of deleted rows must stay used."""
    column = table.autoincrement_column
    if column is None:
        return None
    if connection.dialect.name == "postgresql":
        counter = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column)::regclass)"
    elif await _counts_ids(connection, table):
        counter = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    else:
        counter = "SELECT NULL"
    counted = await connection.scalar(text(counter), {"table": table.name, "column": column.name})
    highest = await connection.scalar(select(func.max(column)))
    return max(counted or 0, highest or 0) or None


async def _set_last_id(connection: "AsyncConnection", table: Table, last: int | None) -> None:
    if last is None or (column := table.autoincrement_column) is None:
        return
    values = {"table": table.name, "column": column.name, "last": last}
    if connection.dialect.name == "postgresql":
        counter = "SELECT setval(pg_get_serial_sequence(:table, :column), :last)"
        await connection.execute(text(counter), values)
    elif await _counts_ids(connection, table):
        await connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        await connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)


async def _counts_ids(sqlite: "AsyncConnection", table: Table) -> bool:
    declared = text("SELECT sql LIKE '%AUTOINCREMENT%' FROM sqlite_master WHERE name = :table")
    return bool(await sqlite.scalar(declared, {"table": table.name}))


def _make_room(path: Path, draft: Path, replace: bool) -> None:
    if path.exists() and not replace:
        raise UnusableDatabase(f"{path} already exists; name a new file for the backup.")
    path.parent.mkdir(parents=True, exist_ok=True)
    sqlite_file.discard(draft)


def _copy_file(source: Path, target: Path) -> None:
    """Writes the rows afresh, since a copy of the pages could hold what was deleted."""
    with open_read_only(source) as original:
        original.execute("VACUUM INTO ?", [str(target)])
    with closing(sqlite3.connect(target)) as backup:
        backup.execute("PRAGMA application_id = 0")  # The stamp that ties a file to its -wal.
        backup.execute("PRAGMA journal_mode = WAL")  # Or a copy from it would have to change it.
