"""Puts a backup in the place of the database.

All the work is done on a draft. The database changes in one last step, a rename or a transaction,
so a kill leaves the old data or the new.
"""

import asyncio
import os
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from db import sqlite_file
from db.backups import TIME_IN_NAMES
from db.claims import claim
from db.copying import back_up, copy
from db.engines import UnusableDatabase, describe, is_postgres, unusable
from db.revisions import migrate, open_read_only, revisions, stored_revision
from db.upgrade import kept_as

EraseAgain = Callable[[str, dict[str, datetime]], Awaitable[int]]
"""Makes the erasures, by their marks and times, in the database at that path, and counts them."""


class Restored(NamedTuple):
    revision: str
    """The backup's own."""
    set_aside: Path | None
    erased: int | None
    """``None`` if the present database could not tell who has erased their data."""


async def restore(url: str, backup: Path, erase_again: EraseAgain) -> Restored:
    """Raises ``UnusableDatabase``, and then the database holds what it held."""
    # A rename stays on one disk, so the draft is beside the file itself and not beside a link.
    real = url if is_postgres(url) else await asyncio.to_thread(os.path.realpath, url)
    draft = Path(f"{kept_as(real, 'restore')}.part")
    aside = kept_as(url, f"restore-{datetime.now(UTC):{TIME_IN_NAMES}}")
    while await asyncio.to_thread(aside.exists):
        aside = aside.with_stem(f"{aside.stem}-2")
    async with claim(url, None, None):
        try:
            revision = await _draft_from(backup, draft)
            present = await _set_aside(url, aside)
            made = await asyncio.to_thread(_carry_over, present, draft) if present else None
            erased = None if made is None else await erase_again(str(draft), made)
            if is_postgres(url):
                await copy(str(draft), url, replace=True)
            else:
                await asyncio.to_thread(sqlite_file.replace, Path(url), draft)
        except (OSError, sqlite3.Error) as error:
            raise unusable(url, "restore", error) from error
        finally:
            await asyncio.to_thread(sqlite_file.discard, draft)
    return Restored(revision, aside if present else None, erased)


async def _draft_from(backup: Path, draft: Path) -> str:
    """Only the draft is opened, so the backup may be in a folder that cannot be written."""
    await asyncio.to_thread(sqlite_file.discard, draft)
    await asyncio.to_thread(sqlite_file.copy_whole, backup, draft)
    if not await asyncio.to_thread(_is_sound, draft):
        raise UnusableDatabase(f"{backup} is damaged or is not a backup. Choose another.")
    try:
        if not (revision := await stored_revision(str(draft))):
            raise UnusableDatabase(f"{backup} holds no data. Choose another.")
        await migrate(str(draft), revisions()[-1])
    except UnusableDatabase as error:
        raise UnusableDatabase(str(error).replace(str(draft), str(backup))) from error
    return revision


def _is_sound(path: Path) -> bool:
    """Unlike the check at a start, this compares every index with its table."""
    try:
        with open_read_only(path) as file:
            sound = file.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            return sound and path.stat().st_size > 0
    except sqlite3.DatabaseError:
        return False


async def _set_aside(url: str, aside: Path) -> Path | None:
    """Returns a SQLite file with the present data, if there is any."""
    if not is_postgres(url):
        return await asyncio.to_thread(_set_file_aside, Path(url), aside)
    try:
        if await stored_revision(url) is None:
            return None
        await back_up(url, aside)
    except UnusableDatabase as error:
        raise UnusableDatabase(
            f"{error} Since {describe(url)} cannot be set aside, it was not replaced. You can "
            "point database.url at a new, empty database, and restore into that."
        ) from error
    return aside


def _set_file_aside(path: Path, aside: Path) -> Path | None:
    if not any(map(os.path.exists, sqlite_file.with_neighbours(path)[:2])):
        return None
    sqlite_file.take_in_log(path)
    sqlite_file.copy_whole(path, aside)
    return path


def _carry_over(present: Path, draft: Path) -> dict[str, datetime] | None:
    """Keeps used ids used, since posted buttons hold them, and returns the erasures."""
    counted = _read(present, "SELECT name, seq FROM sqlite_sequence") or []
    with closing(sqlite3.connect(draft)) as file, file:
        last = dict(file.execute("SELECT name, seq FROM sqlite_sequence"))
        last |= {name: seq for name, seq in counted if seq > last.get(name, 0)}
        file.execute("DELETE FROM sqlite_sequence")
        file.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last.items())
    if (made := _read(present, "SELECT mark, erased_at FROM erasures")) is None:
        return None
    return {mark: datetime.fromtimestamp(0, UTC) + timedelta(microseconds=at) for mark, at in made}


def _read(path: Path, query: str) -> list[tuple[str, int]] | None:
    """One table of a damaged file may still be readable."""
    try:
        with open_read_only(path) as file:
            return [(name, number) for name, number in file.execute(query) if type(number) is int]
    except sqlite3.DatabaseError:
        return None
