"""Brings a database to this release's schema, after a backup that is kept for a while."""

import asyncio
import glob
import logging
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import func, select

from db import sqlite_file
from db.copying import back_up
from db.engines import UnusableDatabase, connection_to, describe, is_postgres
from db.revisions import create_file, migrate, revisions, stored_revision
from db.schema import heartbeats

BACKUPS_KEPT = timedelta(days=30)
"""They hold the names of people who have since erased their data."""
LISTEN_SECONDS = 12.0
"""Long enough for two heartbeats."""
_SURELY_STOPPED = timedelta(minutes=1)

log = logging.getLogger(__name__)


async def upgrade(url: str) -> None:
    """Raises ``UnusableDatabase``."""
    stored, newest = await stored_revision(url), revisions()[-1]
    if stored == newest:
        return
    if stored is None and not is_postgres(url):
        await asyncio.to_thread(create_file, Path(url))
        return
    in_use = UnusableDatabase(
        f"{describe(url)} needs a migration, but an earlier nttbot or another program is still "
        "using it. Nothing was changed. Stop every such process, and start again."
    )
    has_file = stored and not is_postgres(url)
    if has_file and await asyncio.to_thread(sqlite_file.is_open_elsewhere, Path(url)):
        raise in_use

    async def before_changing() -> None:
        # Other processes of this release wait meanwhile, so a heartbeat is not theirs.
        if is_postgres(url) and await _hears_heartbeat(url):
            raise in_use
        path = kept_as(url, newest)
        await back_up(url, path, replace=True)
        log.info("Backed up the database to %s, for %d days.", path, BACKUPS_KEPT.days)

    await migrate(url, newest, before_changing)


def backups(url: str) -> list[Path]:
    """Those made before upgrades and restores, with any that was left half written."""
    home = home_of(url)
    events = ("[0-9][0-9][0-9][0-9]", "restore*")
    names = [f"{glob.escape(home.stem)}.before-{event}.sqlite3" for event in events]
    endings = ("", "-wal", "-shm", ".part", ".part-wal", ".part-shm", ".part.part")
    return [path for name in names for end in endings for path in home.parent.glob(name + end)]


def delete_old_backups(url: str) -> None:
    for path in backups(url):
        try:
            if time.time() - path.stat().st_mtime > BACKUPS_KEPT.total_seconds():
                path.unlink()
                log.info("Deleted %s, which was over %d days old.", path, BACKUPS_KEPT.days)
        except OSError as error:
            log.warning("Cannot delete the old backup %s: %s.", path, error.strerror)


def home_of(url: str) -> Path:
    """The file beside which the database's backups are kept, and after which they are named."""
    in_data_folder = user_data_path("nttbot", appauthor=False) / "postgresql"
    return in_data_folder if is_postgres(url) else Path(url)


def kept_as(url: str, event: str) -> Path:
    home = home_of(url)
    return home.with_name(f"{home.stem}.before-{event}.sqlite3")


async def _hears_heartbeat(url: str) -> bool:
    """Every release writes them, whichever shards it runs and whatever it locks."""

    async def latest() -> datetime | None:
        async with connection_to(url) as connection:
            found = await connection.execute(select(func.max(heartbeats.c.seen_at)))
            return found.scalar()

    seen = await latest()
    if seen is None or abs(datetime.now(UTC) - seen) > _SURELY_STOPPED:
        return False
    log.info("Waiting %d s to see that the earlier nttbot has stopped.", LISTEN_SECONDS)
    await asyncio.sleep(LISTEN_SECONDS)
    return await latest() != seen
