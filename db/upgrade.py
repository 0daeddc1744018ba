"""Brings a database to this release's schema, after a backup."""

import logging
from pathlib import Path

from platformdirs import user_data_path

from db.copying import back_up
from db.engines import is_postgres
from db.revisions import migrate, revisions

log = logging.getLogger(__name__)


async def upgrade(url: str) -> None:
    """Raises ``UnusableDatabase``."""
    newest = revisions()[-1]
    await migrate(url, newest, before_changing=lambda: _back_up_before(url, newest))


async def _back_up_before(url: str, revision: str) -> None:
    stem = (
        user_data_path("nttbot", appauthor=False) / "postgresql" if is_postgres(url) else Path(url)
    )
    path = stem.with_name(f"{stem.stem}.before-{revision}.sqlite3")
    await back_up(url, path, replace=True)
    log.info("Backed up the database to %s.", path)
