"""Storage: one set of queries for SQLite and PostgreSQL."""

from db.database import Database
from db.engines import is_postgres
from db.sqlite import Sqlite
from db.upgrade import upgrade as bring_up_to_date


async def open_database(url: str) -> Database:
    """Checks the database, migrates it and connects. Raises ``UnusableDatabase``."""
    await bring_up_to_date(url)
    if is_postgres(url):
        from db.postgres import Postgres  # Only it needs SQLAlchemy's engine, which is large.

        return Postgres(url)
    return await Sqlite.connect(url)
