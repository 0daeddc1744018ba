"""``nttbot backup`` and ``nttbot copy``."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.cli import main
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Table
from db.copying import back_up, copy
from db.engines import UnusableDatabase
from tests.db.fixtures import restore
from tests.features.club import ALICE, BOB, CAROL, open_club


def rows(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(line for line in connection.iterdump() if line.startswith("INSERT"))


def nttbot(*arguments, database=None):
    return CliRunner().invoke(
        main, list(map(str, arguments)), env={"NTTBOT_DATABASE__URL": database}
    )


async def test_a_backup_taken_during_play_is_consistent_and_can_be_played_on(
    database_url, tmp_path, solvers
):
    async with open_club(database_url, solvers) as club:
        live = await club.play(await club.start(ALICE, CAROL), "a:1")
        await club.beat(ALICE, BOB)
        backup = asyncio.create_task(back_up(database_url, tmp_path / "new folder" / "é.db"))
        while not backup.done():
            await club.beat(ALICE, BOB)
        await backup

    async with open_club(str(tmp_path / "new folder" / "é.db"), solvers) as restored:
        stats = await restored.services[StandingService].stats(ALICE, "nim", ALICE.player)
        assert stats.standings[Table.RATINGS].entry.record == stats.by_opponent[BOB.player]
        assert (await restored.play(live, "b:1")).moves == ("a:1", "b:1")


def test_backup_never_overwrites_and_names_a_file_in_a_folder(tmp_path):
    database = str(restore("0001", tmp_path / "live.db"))
    (folder := tmp_path / "backups").mkdir()
    assert nttbot("backup", folder, database=database).exit_code == 0
    (made,) = folder.iterdir()
    assert rows(made) == rows(database)
    for target in (made, database):
        again = nttbot("backup", target, database=database)
        assert again.exit_code == 1 and "already exists" in again.output


def test_backup_makes_a_folder_of_a_new_name_that_ends_in_a_slash(tmp_path):
    database = str(restore("0001", tmp_path / "live.db"))
    assert nttbot("backup", f"{tmp_path}/backups/", database=database).exit_code == 0
    (made,) = (tmp_path / "backups").iterdir()
    assert rows(made) == rows(database)


def test_backup_of_nothing_or_to_nowhere_says_so(tmp_path):
    missing = nttbot("backup", tmp_path / "copy.db", database=str(tmp_path / "absent.db"))
    assert missing.exit_code == 1 and "no nttbot database" in missing.output
    database = restore("0001", tmp_path / "live.db")
    nowhere = nttbot("backup", database / "copy.db", database=str(database))
    assert nowhere.exit_code == 1 and "Cannot write" in nowhere.output
    assert [path.name for path in tmp_path.iterdir()] == ["live.db"]


def test_a_copy_into_postgres_and_back_loses_nothing(postgres_url, tmp_path):
    original = restore("0001", tmp_path / "live.db")
    with closing(sqlite3.connect(original)) as connection, connection:
        connection.execute("DELETE FROM matches WHERE id = 6")  # Its id must stay used.
    there = nttbot("copy", original, postgres_url)
    assert there.exit_code == 0 and "5  matches" in there.output and "verified" in there.output
    assert nttbot("copy", postgres_url, tmp_path / "back.db").exit_code == 0
    assert rows(tmp_path / "back.db") == rows(original)

    twice = nttbot("copy", original, postgres_url)
    assert twice.exit_code == 1 and "already holds data" in twice.output


async def test_a_copy_that_differs_is_not_kept(database_url, tmp_path, monkeypatch):
    original = str(restore("0001", tmp_path / "live.db"))
    change = AsyncConnection.execute

    async def garble(connection, statement, parameters=None, **options):
        if str(statement).startswith("INSERT INTO standings"):
            parameters[0]["name"] = "Someone else"
        return await change(connection, statement, parameters, **options)

    with monkeypatch.context() as patch:
        patch.setattr(AsyncConnection, "execute", garble)
        with pytest.raises(UnusableDatabase, match="standings differs"):
            await copy(original, database_url)
    assert (await copy(original, database_url))["matches"] == 6
