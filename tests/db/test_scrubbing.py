"""After an erasure, the name is in none of SQLite's files."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.privacy.service import PrivacyService
from db import scrubber
from db.copying import back_up
from tests.features.club import ALICE, BOB, CAROL, open_club


def holding(url, caller):
    """The files in which the caller's name can be read."""
    files = (Path(url), Path(f"{url}-wal"))
    name = caller.player.name.encode()
    return [file.name for file in files if file.exists() and name in file.read_bytes()]


def leave_a_stray_copy(url, caller):
    """As SQLite itself does now and then, when it moves rows between pages."""
    with closing(sqlite3.connect(url, isolation_level=None)) as other:
        other.execute("PRAGMA secure_delete = OFF")
        other.execute(
            "INSERT INTO guilds (guild_id, theme) VALUES (1, ?)", [caller.player.name * 2000]
        )
        other.execute("DELETE FROM guilds WHERE guild_id = 1")


async def until_gone(url, caller):
    async with asyncio.timeout(30):
        while holding(url, caller):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_an_erased_name_is_gone_while_the_bot_runs(sqlite_url, solvers):
    async with open_club(sqlite_url, solvers) as club:
        await club.beat(ALICE, BOB)
        live = await club.start(BOB, CAROL)
        leave_a_stray_copy(sqlite_url, ALICE)
        assert holding(sqlite_url, ALICE)
        await club.services[PrivacyService].erase(ALICE.player)
        await until_gone(sqlite_url, ALICE)
        assert holding(sqlite_url, BOB)
        assert (await club.play(live, "a:1")).moves == ("a:1",)


async def test_an_erasure_during_a_backup_is_finished_after_it(sqlite_url, solvers, monkeypatch):
    monkeypatch.setattr(scrubber, "RETRY_SECONDS", 0.05)
    async with open_club(sqlite_url, solvers) as club:
        await club.beat(ALICE, BOB)
        with closing(sqlite3.connect(sqlite_url)) as backup:
            backup.executescript("BEGIN; SELECT count(*) FROM matches")
            await club.services[PrivacyService].erase(ALICE.player)
            assert (await club.beat(BOB, CAROL)).outcome
            assert holding(sqlite_url, ALICE)
        await until_gone(sqlite_url, ALICE)


async def test_erasures_in_a_row_share_a_later_rebuild(sqlite_url, solvers, monkeypatch):
    monkeypatch.setattr(scrubber, "PAUSE_FACTOR", 10**9)
    async with open_club(sqlite_url, solvers) as club:
        await club.beat(ALICE, BOB)
        await club.services[PrivacyService].erase(ALICE.player)
        await until_gone(sqlite_url, ALICE)
        leave_a_stray_copy(sqlite_url, BOB)
        await club.services[PrivacyService].erase(BOB.player)
        assert holding(sqlite_url, BOB)
    assert not holding(sqlite_url, BOB)


async def test_a_restart_takes_up_the_rebuild(sqlite_url, solvers, monkeypatch, tmp_path):
    monkeypatch.setattr(scrubber, "PAUSE_FACTOR", 10**9)
    monkeypatch.setattr(scrubber, "_CALLER_WAIT_SECONDS", 0.01)
    async with open_club(sqlite_url, solvers) as club:
        await club.beat(ALICE, BOB)
        await club.services[PrivacyService].erase(ALICE.player)
        await until_gone(sqlite_url, ALICE)
        leave_a_stray_copy(sqlite_url, BOB)
        await club.services[PrivacyService].erase(BOB.player)
        await back_up(sqlite_url, backup := tmp_path / "backup.sqlite3")
        assert not holding(backup, BOB)
        async with club.services.database._writing:
            for suffix in ("", "-wal"):  # As a kill would leave them.
                shutil.copy(f"{sqlite_url}{suffix}", tmp_path / f"killed{suffix}")
    killed = str(tmp_path / "killed")
    assert holding(killed, BOB)
    async with open_club(killed, solvers):
        await until_gone(killed, BOB)


@pytest.mark.parametrize(("gives_way_for", "rebuilt"), [(10**9, False), (0, True)])
async def test_a_long_rebuild_gives_way_to_writes_but_not_for_ever(
    tmp_path, monkeypatch, gives_way_for, rebuilt
):
    monkeypatch.setattr(scrubber, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(scrubber, "GIVES_WAY_FOR_SECONDS", gives_way_for)
    with closing(sqlite3.connect(path := tmp_path / "db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (n); BEGIN")
        database.executemany("INSERT INTO t VALUES (?)", ([n] for n in range(20_000)))
        database.executescript(scrubber.OWE_REBUILD)
        busy = scrubber.Scrubber(str(path), asyncio.Lock(), lambda: True)
        busy._owed_since = time.monotonic()
        await busy._rebuild()
        assert database.execute("PRAGMA user_version").fetchone() == (not rebuilt,)
