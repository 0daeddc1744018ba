"""``nttbot restore``."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.features.privacy.service import PrivacyService
from db import copying, open_database
from db.claims import claim
from db.copying import back_up
from db.engines import UnusableDatabase
from db.restoring import restore
from db.revisions import revisions, stored_revision
from tests.db import fixtures
from tests.db.test_database import add, stored
from tests.features.club import ALICE, BOB, CAROL, open_club
from tests.process.store import sql


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def backup(sqlite_template, tmp_path):
    """It has the server 1."""
    path = shutil.copy(sqlite_template, tmp_path / "backup")
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("INSERT INTO guilds (guild_id) VALUES (1)")
    return path


async def nttbot(url, *words, typed=None):
    runner = CliRunner(env={"NTTBOT_DATABASE__URL": str(url)})
    return await asyncio.to_thread(runner.invoke, main, list(map(str, words)), typed)


async def servers(url):
    database = await open_database(str(url))
    try:
        return await stored(database)
    finally:
        await database.close()


async def nobody(draft, made):
    return 0


async def test_the_data_comes_back_without_those_who_erased_it(migrated_url, tmp_path, solvers):
    async with open_club(migrated_url, solvers) as club:
        await club.services[PrivacyService].erase(CAROL.player)  # Who then comes back.
        await club.beat(ALICE, BOB)
        await club.play(await club.start(ALICE, CAROL), "a:1", "b:1")
        await back_up(migrated_url, backup := tmp_path / "backup")
        club.clock.advance(days=1)
        lost = await club.beat(BOB, CAROL)
        await club.services[PrivacyService].erase(ALICE.player)
    for _ in range(2):  # The record of erasures outlasts the first.
        result = await nttbot(migrated_url, "restore", backup, "--yes")
        assert "since the backup: 1." in result.output, result.output
        assert await sql(
            migrated_url, "SELECT first_name, second_name, reason FROM matches ORDER BY id"
        ) == [
            {"first_name": "Player 2", "second_name": "", "reason": "played-out"},
            {"first_name": "", "second_name": "Player 3", "reason": "resigned"},
        ]
    if Path(migrated_url).is_absolute():
        assert b"Player 1" not in await asyncio.to_thread(Path(migrated_url).read_bytes)
    async with open_club(migrated_url, solvers) as club:
        assert (await club.start(BOB, CAROL)).id > lost.id


async def test_an_old_backup_is_migrated_and_left_as_it_was(database_url, tmp_path):
    backup = fixtures.restore("0001", tmp_path / "old")
    before = backup.read_bytes()
    result = await nttbot(database_url, "restore", backup, typed="y")
    assert "from schema 0001" in result.output, result.output
    assert await stored_revision(database_url) == revisions()[-1]
    assert await sql(database_url, "SELECT id FROM matches") and backup.read_bytes() == before


async def test_what_was_set_aside_can_be_restored(migrated_url, backup):
    await sql(migrated_url, "INSERT INTO guilds (guild_id) VALUES (2)")
    result = await nttbot(migrated_url, "restore", backup, "--yes")
    assert await servers(migrated_url) == [1]
    await restore(migrated_url, Path(re.search("30 days: (.*)", result.output)[1]), nobody)
    assert await servers(migrated_url) == [2]


async def test_it_refuses_while_a_bot_runs(migrated_url, backup, monkeypatch):
    monkeypatch.setattr("db.claims.PATIENCE_SECONDS", 0)
    async with claim(migrated_url, [1], 2):
        result = await nttbot(migrated_url, "restore", backup, "--yes")
    assert result.exit_code == 1 and "Stop it first" in result.output
    assert await servers(migrated_url) == []


@pytest.mark.parametrize("fault", ["empty", "text", "cut short", "no"])
async def test_a_bad_file_or_a_no_changes_nothing(migrated_sqlite, backup, tmp_path, fault):
    whole = backup.read_bytes()
    backup.write_bytes(
        {"empty": b"", "text": b"x" * 999, "cut short": whole[:-5000]}.get(fault, whole)
    )
    result = await nttbot(migrated_sqlite, "restore", backup, typed="n" if fault == "no" else "y")
    assert result.exit_code == 1 and (fault == "no" or f"{backup} is damaged" in result.output)
    assert await servers(migrated_sqlite) == [] and not list(tmp_path.glob("*before*"))


async def test_a_damaged_database_is_replaced_and_kept(tmp_path, backup):
    (path := tmp_path / "nttbot.sqlite3").write_bytes(b"rubbish" * 999)
    (tmp_path / "nttbot.sqlite3-wal").write_bytes(b"more" * 999)
    result = await nttbot(path, "restore", backup, "--yes")
    assert "no readable record of erasures" in result.output, result.output
    assert await servers(path) == [1]
    (aside,) = tmp_path.glob("*before-restore*.sqlite3")
    assert aside.read_bytes() == b"rubbish" * 999


async def test_a_kill_at_any_change_of_a_file_leaves_the_old_data_or_the_new(
    migrated_sqlite, backup, tmp_path, monkeypatch
):
    home, kills = tmp_path / "home", []

    def keep(folder, target):
        target.mkdir()
        for file in folder.glob("nttbot.sqlite3*"):
            shutil.copy(file, target)

    def killed_after(change):
        def changed(path, *more, **named):
            change(path, *more, **named)
            if any(each.name.startswith("nttbot.sqlite3") for each in (path, *more)):
                kills.append(tmp_path / f"kill {len(kills)}")
                keep(home, kills[-1])

        return changed

    running = await open_database(migrated_sqlite)
    await running.write(add(2))
    keep(tmp_path, home)  # As a killed bot leaves it, with the server 2 only in the -wal.
    await running.close()
    with monkeypatch.context() as watched:
        for name in ("unlink", "replace"):
            watched.setattr(Path, name, killed_after(getattr(Path, name)))
        await restore(str(home / "nttbot.sqlite3"), backup, nobody)
    assert [await servers(folder / "nttbot.sqlite3") for folder in kills] == [[2], [2], [2], [1]]


async def test_a_cut_in_the_middle_leaves_postgres_as_it_was(
    migrated_postgres, backup, monkeypatch
):
    await sql(migrated_postgres, "INSERT INTO guilds (guild_id) VALUES (2)")

    async def cut(connection, table, last):
        if connection.dialect.name == "postgresql" and table.name == "tournaments":
            raise ConnectionResetError

    monkeypatch.setattr(copying, "_set_last_id", cut)
    with pytest.raises(UnusableDatabase):
        await restore(migrated_postgres, backup, nobody)
    assert await servers(migrated_postgres) == [2]
