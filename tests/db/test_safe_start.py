"""Files and neighbours that SQLite or a migration would accept, and that lose data."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import insert, select, update

import db.upgrade as upgrading
from db import open_database
from db.copying import back_up, copy
from db.engines import UnusableDatabase, engine_for
from db.revisions import revisions, stored_revision
from db.schema import blocks, heartbeats
from db.upgrade import upgrade
from tests.db.fixtures import restore


def wal_of(path):
    return Path(f"{path}-wal")


async def block(database, number):
    await database.write(lambda s: s.change(insert(blocks), {"user_id": number, "blocked_id": 0}))


async def blockers(path):
    database = await open_database(str(path))
    try:
        return [row[0] for row in await database.read(lambda s: s.rows(select(blocks)))]
    finally:
        await database.close()


@pytest.fixture
async def killed(migrated_sqlite, tmp_path):
    """What a kill leaves, with a backup of that run and a plain copy from before it."""
    (folder := tmp_path / "killed").mkdir()
    shutil.copy(migrated_sqlite, folder / "plain")
    database = await open_database(migrated_sqlite)
    await block(database, 1)
    await back_up(migrated_sqlite, folder / "backup")
    await block(database, 2)
    for file in tmp_path.glob("nttbot.*"):
        shutil.copy(file, folder)
    await database.close()
    return folder / "nttbot.sqlite3"


async def test_a_killed_bot_keeps_what_was_in_its_wal(killed):
    assert await blockers(killed) == [1, 2]


async def test_a_kill_in_the_middle_of_a_checkpoint_is_no_damage(killed):
    with closing(sqlite3.connect(killed)) as connection:
        connection.executescript("CREATE TABLE grown AS SELECT zeroblob(50000)")
        left = {file: file.read_bytes() for file in (killed, wal_of(killed))}
    left[killed] = killed.read_bytes()[:4096] + left[killed][4096:]
    for file, content in left.items():
        file.write_bytes(content)
    assert await blockers(killed) == [1, 2]


@pytest.mark.parametrize(("restored", "holds"), [("backup", [1]), ("plain", [])])
async def test_a_backup_over_a_stale_wal_is_refused_until_that_is_moved(killed, restored, holds):
    shutil.copy(killed.with_name(restored), killed)
    log = wal_of(killed)
    before = killed.read_bytes(), log.read_bytes()
    with pytest.raises(UnusableDatabase, match=r"was replaced.* move nttbot.sqlite3-wal"):
        await blockers(killed)
    assert (killed.read_bytes(), log.read_bytes()) == before
    log.unlink()
    assert await blockers(killed) == holds


@pytest.mark.parametrize(
    ("spoil", "says"),
    [(lambda path: path.write_bytes(b""), "is empty"), (Path.unlink, "is missing")],
)
async def test_an_empty_or_missing_file_is_refused_and_its_wal_kept(killed, spoil, says):
    spoil(killed)
    before = wal_of(killed).read_bytes()
    with pytest.raises(UnusableDatabase, match=says):
        await blockers(killed)
    assert wal_of(killed).read_bytes() == before


async def test_a_file_that_is_open_elsewhere_is_not_migrated(sqlite_url, monkeypatch):
    monkeypatch.setattr("db.engines.LOCK_WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(restore("0001", sqlite_url))) as earlier:
        earlier.executescript("PRAGMA journal_mode = WAL; SELECT * FROM heartbeats")
        with pytest.raises(UnusableDatabase, match="still using it"):
            await upgrade(sqlite_url)
        assert await stored_revision(sqlite_url) == "0001"
    await upgrade(sqlite_url)
    assert await stored_revision(sqlite_url) == revisions()[-1]


async def test_a_server_with_a_heartbeat_is_not_migrated(postgres_url, tmp_path, monkeypatch):
    await copy(str(restore("0001", tmp_path / "old.sqlite3")), postgres_url)
    monkeypatch.setattr(upgrading, "user_data_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(upgrading, "LISTEN_SECONDS", 0)

    async def beat(*_):
        engine = engine_for(postgres_url)
        async with engine.begin() as connection:
            await connection.execute(update(heartbeats).values(seen_at=datetime.now(UTC)))
        await engine.dispose()

    await beat()
    with monkeypatch.context() as running, pytest.raises(UnusableDatabase, match="still using it"):
        running.setattr(asyncio, "sleep", beat)
        await upgrade(postgres_url)
    assert await stored_revision(postgres_url) == "0001"
    await upgrade(postgres_url)
    assert await stored_revision(postgres_url) == revisions()[-1]


def test_only_old_backups_from_before_upgrades_are_deleted(tmp_path):
    gone = ["a[1].before-0002.sqlite3", "a[1].before-0003.sqlite3.part"]
    kept = ["a[1].sqlite3", "a[1].before-trip.sqlite3", "b.before-0002.sqlite3"]
    for name in gone + kept:
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    (recent := tmp_path / "a[1].before-0014.sqlite3").touch()
    upgrading.delete_old_backups(str(tmp_path / "a[1].sqlite3"))
    assert {path.name for path in tmp_path.iterdir()} == {*kept, recent.name}
