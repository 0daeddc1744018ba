"""Migrations, and databases that must be left alone."""

import asyncio
import hashlib
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

import db.upgrade as upgrading
from bot.features.challenges.service import ChallengeService
from bot.features.matches.match import Status
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.puzzles.attempt import Attempt
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Record, Table
from bot.features.servers.service import GuildService
from bot.games.players import Computer, Level
from bot.render.theme import PRESETS
from db.copying import copy
from db.engines import UnusableDatabase, engine_for, is_postgres
from db.revisions import MIGRATIONS, migrate, revisions, stored_revision
from db.schema import metadata
from db.upgrade import upgrade
from tests.db.fixtures import FOLDER, restore
from tests.features.club import ALICE, BOB, GUILD, ONLY_SHARD, open_club

RELEASED = {
    "0001_first_schema.py": "12f751f07d361992",
    "0002_puzzle_terms.py": "58b925b8f564ca52",
    "0003_venues_and_players.py": "794aa03f0392387b",
    "0004_server_settings.py": "4f02fe111b706a88",
    "0005_moderation.py": "3d104b704b48a1d5",
    "0006_preferences.py": "be3f0b915ebba64a",
    "0007_lessons_and_problems.py": "74a8d5f60220db0a",
    "0008_fair_contests.py": "f2ff971e4394985d",
    "0009_tournaments.py": "51938a5f9e902ea9",
    "0010_daily_posts.py": "1263cf2b87d287a0",
    "0011_notices.py": "7c9f04f2e987a36a",
    "0012_crowds.py": "29f1064ed9a0e9af",
    "0013_languages.py": "9bba71c9fb831e4d",
    "0014_board_style.py": "7ab000011c27a655",
}
RELEASED_SCHEMAS = {"0001", "0014"}
"""The last migration of each release."""

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9998", "{latest}"

def upgrade():
    op.add_column("guilds", sa.Column("motto", sa.Text))
    op.execute("DELETE FROM standings")
    {then}
"""


async def on_connection(url, work):
    engine = engine_for(url)
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(work)
    finally:
        await engine.dispose()


async def populated(url, tmp_path, revision):
    path = restore(revision, tmp_path / "old.sqlite3" if is_postgres(url) else Path(url))
    if is_postgres(url):
        await copy(str(path), url)


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def add_migration(then=""):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        source = NEXT_MIGRATION.format(latest=revisions()[-1], then=then)
        (folder / "versions" / "9998_next.py").write_text(source)
        monkeypatch.setattr("db.revisions.MIGRATIONS", folder)
        monkeypatch.setattr(upgrading, "user_data_path", lambda *_, **__: tmp_path)

    return add_migration


async def test_the_migrations_give_the_schema_that_the_queries_use(database_url):
    await migrate(database_url, revisions()[-1])

    def differences(connection):
        context = MigrationContext.configure(connection, opts={"version_table": "nttbot_version"})
        return compare_metadata(context, metadata)

    assert await on_connection(database_url, differences) == []


def test_no_released_migration_is_edited():
    for name, digest in RELEASED.items():
        source = (MIGRATIONS / "versions" / name).read_text(encoding="utf-8")
        assert hashlib.sha256(source.encode()).hexdigest()[:16] == digest


def test_every_released_schema_and_the_newest_have_a_fixture():
    wanted = RELEASED_SCHEMAS | {revisions()[-1]}
    assert {path.stem for path in FOLDER.glob("*.sql")} == wanted


@pytest.mark.parametrize("revision", sorted(path.stem for path in FOLDER.glob("*.sql")))
async def test_a_database_of_each_schema_opens_whole(database_url, tmp_path, solvers, revision):
    await populated(database_url, tmp_path, revision)
    async with open_club(database_url, solvers) as club:
        services = club.services
        settings = await services[GuildService].settings(GUILD)
        assert (settings.theme.accent, settings.clock, settings.season) == (0x123456, "1 hour", 2)
        assert settings.theme.board == PRESETS["paper"].board

        # The first release made no allowance for the seat, and the second measured it.
        gain = {"0001": 63, "0014": 6}.get(revision, 38)
        old = await services[StandingService].leaderboard(ALICE, "ntt", Table.RATINGS, season=1)
        assert [(s.player.name, s.entry.score) for s in old.standings] == [
            ("Player 1", 1500 + gain),
            ("Player 2", 1500 - gain),
        ]
        stats = await services[StandingService].stats(ALICE, "nim", ALICE.player)
        assert stats.standings[Table.COMPUTER].entry.easy == Record(1, 0, 0)
        rank, streak = stats.standings["puzzles"].rank, stats.standings["puzzles"].entry
        assert (rank, streak.solved, streak.clean) == (1, 1, 1)
        club.clock.advance(seconds=1)
        owed = await services.outbox.due(ONLY_SHARD, 100, (), ())
        assert ("puzzle-day", str(GUILD)) in [row.key for row in owed]

        stored = [await services[MatchService].get(ALICE, Ref(n)) for n in range(1, 7)]
        finished, live, offer, computer, puzzle, declined = stored
        assert finished.moves == ("a1=1", "a2=2", "b1=5", "b2=4", "c1=9") and finished.rated
        assert (computer.computer, type(puzzle.kind)) == (Computer(Level.EASY), Attempt)
        assert declined.status is Status.CLOSED
        assert (await club.play(live, "e1-e2")).moves == ("a1-c1", "e5", "e1-e2")
        assert (await services[ChallengeService].accept(BOB, Ref(offer.id))).status is Status.LIVE
        assert (await club.start()).id == 7


async def test_a_migration_is_preceded_by_a_backup(database_url, tmp_path, next_release):
    await populated(database_url, tmp_path, before := "0001")
    next_release()
    await upgrade(database_url)
    assert await stored_revision(database_url) == "9998"
    (backup,) = tmp_path.glob("*.before-9998.sqlite3")
    assert await stored_revision(str(backup)) == before
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT count(*) FROM standings").fetchone() == (4,)


async def test_a_migration_that_fails_changes_nothing(database_url, tmp_path, next_release):
    await populated(database_url, tmp_path, before := "0001")
    next_release(then="raise ValueError('halfway')")
    with pytest.raises(UnusableDatabase, match="halfway"):
        await upgrade(database_url)
    assert await stored_revision(database_url) == before
    count = text("SELECT count(*) FROM standings")
    assert await on_connection(database_url, lambda connection: connection.scalar(count)) == 4


async def test_a_copy_never_migrates_its_target(database_url, tmp_path, next_release):
    await populated(database_url, tmp_path, before := "0001")
    next_release()
    await upgrade(source := str(tmp_path / "newer.sqlite3"))
    with pytest.raises(UnusableDatabase, match="another schema"):
        await copy(source, database_url)
    assert await stored_revision(database_url) == before


@pytest.mark.parametrize(("never_again", "following"), [(True, 4), (False, 3)])
async def test_a_copy_goes_on_counting_in_every_table(
    database_url, tmp_path, next_release, never_again, following
):
    key = 'sa.Column("id", sa.Integer, primary_key=True)'
    next_release(f'op.create_table("cups", {key}, sqlite_autoincrement={never_again})')
    await migrate(source := str(tmp_path / "source.sqlite3"), revisions()[-1])
    with closing(sqlite3.connect(source)) as connection:
        connection.executescript(
            "INSERT INTO cups VALUES (1), (2), (3); DELETE FROM cups WHERE id = 3"
        )
    await copy(source, database_url)
    await copy(database_url, back := str(tmp_path / "back.sqlite3"))
    add = text("INSERT INTO cups DEFAULT VALUES RETURNING id")
    for url in (database_url, back):
        assert await on_connection(url, lambda connection: connection.scalar(add)) == following


async def test_a_newer_database_is_refused(database_url):
    await upgrade(database_url)
    newer = text("UPDATE nttbot_version SET version_num = '9999'")
    await on_connection(database_url, lambda connection: connection.execute(newer))
    with pytest.raises(UnusableDatabase, match="schema 9999, newer than"):
        await upgrade(database_url)


def scribble(path):
    content = bytearray(restore("0001", path).read_bytes())
    content[4096 * 2 : 4096 * 5] = b"\xa5" * 4096 * 3
    path.write_bytes(content)


def foreign(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (scribble, "damaged"),
        (lambda path: path.write_bytes(restore("0001", path).read_bytes()[:10_000]), "damaged"),
        (lambda path: path.write_text("Dear diary" * 100), "not a SQLite database"),
        (foreign, "another program"),
    ],
)
def test_an_unusable_file_is_refused_untouched(tmp_path, spoil, says):
    path = tmp_path / "dätä base?.sqlite3"
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=says):
        asyncio.run(upgrade(str(path)))
    assert path.read_bytes() == before


async def test_a_failure_to_connect_never_shows_the_password(postgres_url):
    url = postgres_url.replace("@", ":s3cret@") + "_absent"
    with pytest.raises(UnusableDatabase, match="does not exist") as failure:
        await upgrade(url)
    assert "s3cret" not in str(failure.value)
