"""A new SQLite file is made from the schema, with no migration."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing

from db.revisions import create_file, migrate, revisions, stored_revision

START = """
import asyncio, sys
import db, db.backups, db.claims

async def start():
    await (await db.open_database(sys.argv[1])).close()

asyncio.run(start())
print(sorted({"alembic", "sqlalchemy.orm"} & set(sys.modules)))
"""


def contents(path):
    """The clauses of each table and index, in any order, and every row."""
    with closing(sqlite3.connect(path)) as connection:
        listed = "SELECT name, sql FROM sqlite_master WHERE tbl_name != 'nttbot_version'"
        clauses = {
            name: sorted(part.strip() for part in re.split("[(),]", sql.replace('"', "")))
            for name, sql in connection.execute(f"{listed} AND sql IS NOT NULL")
        }
        return clauses, [line for line in connection.iterdump() if line.startswith("INSERT")]


async def test_a_new_file_is_what_the_migrations_give(tmp_path):
    create_file(tmp_path / "folder" / "new")
    await migrate(str(tmp_path / "migrated"), revisions()[-1])
    assert contents(tmp_path / "folder" / "new") == contents(tmp_path / "migrated")


async def test_a_file_that_another_process_has_just_made_is_left_alone(tmp_path):
    await migrate(str(path := tmp_path / "new"), "0001")
    before = contents(path)
    create_file(path)
    assert (contents(path), await stored_revision(str(path))) == (before, "0001")


def test_a_first_start_loads_neither_alembic_nor_the_orm(tmp_path):
    assert subprocess.check_output([sys.executable, "-c", START, tmp_path / "new"]).strip() == b"[]"
