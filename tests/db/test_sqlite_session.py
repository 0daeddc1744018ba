"""``SqliteSession`` gives what SQLAlchemy's engine gives, and compiles each shape once."""

from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.dialects.sqlite.base import SQLiteCompiler

from db import open_database
from db.engines import engine_for
from db.schema import guilds
from db.upgrade import upgrade

c = guilds.c


def moment(n):
    return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(days=n, microseconds=n)


def changes(n):
    return [
        (insert(guilds).values(guild_id=n, left_at=moment(n), joined=n % 2 == 0), None),
        (insert(guilds), {"guild_id": 100 + n, "puzzles_posted": date(2030, 1, n)}),
        (update(guilds).where(c.guild_id == n).values({c.theme: f"theme {n}"}), None),
        (update(guilds).where(c.guild_id == bindparam("id")), {"id": n, "season": 2 * n}),
        (update(guilds).where(c.guild_id < n).values(season=c.season + n), None),
        (delete(guilds).where(c.guild_id.in_([98 + n, 999])), None),
    ]


def queries(n):
    return [
        (select(guilds).order_by(c.guild_id).limit(n + 3).offset(n - 1), None),
        (select(c.guild_id).where(c.guild_id.in_(range(n))), None),
        (select(c.left_at).where(c.left_at.in_([moment(n), moment(n - 2)])), None),
        (select(func.max(c.left_at)).where(c.left_at < bindparam("at")), {"at": moment(n)}),
        (select(c.theme).where(c.guild_id == bindparam("id")).params(id=n), None),
    ]


@pytest.fixture
async def database(sqlite_url):
    opened = await open_database(sqlite_url)
    yield opened
    await opened.close()


async def play(database, n):
    async def job(session):
        changed = [(await session.change(*change)).rowcount for change in changes(n)]
        return changed, [await session.rows(*query) for query in queries(n)]

    return await database.write(job)


async def test_statements_built_for_each_call_give_what_the_engine_gives(database, tmp_path):
    await upgrade(other := str(tmp_path / "other.sqlite3"))
    engine = engine_for(other)
    try:
        async with engine.connect() as plain:
            for n in range(1, 6):
                changed = [(await plain.execute(*change)).rowcount for change in changes(n)]
                found = [(await plain.execute(*query)).all() for query in queries(n)]
                assert await play(database, n) == (changed, found)
    finally:
        await engine.dispose()
    assert all(changed) and all(found)


async def test_a_statement_with_new_values_is_not_compiled_again(database, monkeypatch):
    await play(database, 1)
    compiled, compile_ = [], SQLiteCompiler.__init__

    def noting(compiler, dialect, statement, *arguments, **options):
        compiled.append(statement)
        compile_(compiler, dialect, statement, *arguments, **options)

    monkeypatch.setattr(SQLiteCompiler, "__init__", noting)
    await play(database, 2)
    new_shape = select(c.clock.label("never_asked_before"))
    await database.read(lambda session: session.rows(new_shape))
    assert compiled == [new_shape]


async def test_a_statement_that_cannot_be_cached_still_runs(database):
    for ids in ([1, 2], [3, 4]):
        several = insert(guilds).values([{"guild_id": n} for n in ids])
        await database.write(lambda session, several=several: session.change(several))
    assert await database.read(lambda session: session.value(select(func.sum(c.guild_id)))) == 10
