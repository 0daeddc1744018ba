"""The backups that the bot makes by itself."""

import math
import shutil
import sqlite3
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.config import load_settings
from db import copying
from db.backups import SPARE_BYTES, Backups
from db.revisions import revisions, stored_revision
from tests.clock import FakeClock

DAY = timedelta(days=1)


@pytest.fixture
def clock():
    clock = FakeClock()
    clock.time = clock.time.replace(microsecond=0)  # As in the names of the files.
    return clock


def names(backups):
    return sorted(path.name for path in backups.folder.iterdir())


async def test_one_is_made_when_due_and_opens(migrated_url, tmp_path, clock):
    def after_a_restart():
        return Backups(migrated_url, str(tmp_path / "new/folder"), DAY, 7, clock)

    assert after_a_restart().age() == math.inf
    assert await after_a_restart().make_if_due()
    clock.advance(hours=23)
    assert await after_a_restart().make_if_due()
    assert round(after_a_restart().age()) == 23 * 3600
    (made,) = after_a_restart().folder.iterdir()
    assert await stored_revision(str(made)) == revisions()[-1]


async def test_the_newest_are_kept_and_so_are_the_operators_own_files(migrated_sqlite, clock):
    backups = Backups(migrated_sqlite, "", DAY, 2, clock)
    assert backups.folder == Path(migrated_sqlite).with_name("backups")
    backups.folder.mkdir()
    own = ["nttbot-20200101-000000.sqlite3", "nttbot.auto-precious.sqlite3"]
    for name in (*own, "nttbot.auto-20200101-000000.sqlite3.part"):
        (backups.folder / name).touch()
    made = []
    for _ in range(3):
        await backups.make_if_due()
        made.append(f"nttbot.auto-{clock():%Y%m%d-%H%M%S}.sqlite3")
        clock.advance(days=1)
    assert names(backups) == sorted(own + made[1:])


@pytest.mark.parametrize("fault", ["no room", "the disk fills up", "a bad copy"])
async def test_a_failure_costs_no_older_one(migrated_sqlite, clock, monkeypatch, caplog, fault):
    def copy_badly(source, target):
        target.write_bytes(b"half a file" * 100)
        if fault == "the disk fills up":
            raise sqlite3.OperationalError("database or disk is full")

    backups = Backups(migrated_sqlite, "", DAY, 1, clock)
    await backups.make_if_due()
    before = names(backups)
    clock.advance(days=1)
    with monkeypatch.context() as broken:
        if fault == "no room":
            broken.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=SPARE_BYTES))
        else:
            broken.setattr(copying, "_copy_file", copy_badly)
        assert not await backups.make_if_due()
    assert (names(backups), round(backups.age())) == (before, DAY.total_seconds())
    assert "will be tried again" in caplog.text and "restore" not in caplog.text
    assert await backups.make_if_due() and round(backups.age()) == 0


def test_the_settings_default_to_a_week_of_days_and_read_a_folder_beside_their_file(tmp_path):
    (path := tmp_path / "config.toml").write_text('[backups]\nfolder = "safe"')
    assert load_settings(path).backups.plan == (str(tmp_path / "safe"), DAY, 7)
