"""Transactions, and what becomes of them when the database fails."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import insert, select, text

from db import engines, open_database
from db.failure import StorageFailed
from db.schema import guilds


@pytest.fixture
async def database(database_url):
    opened = await open_database(database_url)
    yield opened
    await opened.close()


@pytest.fixture
async def sqlite(sqlite_url, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 0.05)
    opened = await open_database(sqlite_url)
    yield opened
    await opened.close()


def add(guild_id, then_fail=False, **values):
    async def job(session):
        await session.change(insert(guilds), {"guild_id": guild_id, **values})
        if then_fail:
            raise LookupError(guild_id)
        return guild_id

    return job


async def stored(database):
    rows = await database.read(lambda session: session.rows(select(guilds.c.guild_id)))
    return sorted(guild_id for (guild_id,) in rows)


async def test_a_write_that_fails_half_way_leaves_nothing_and_spoils_no_other(database):
    writes = [database.write(add(n, then_fail=n % 7 == 3), brief=n % 2 == 0) for n in range(100)]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    kept = [n for n in range(100) if n % 7 != 3]
    assert [outcome for outcome in outcomes if not isinstance(outcome, LookupError)] == kept
    assert await stored(database) == kept
    assert database.waiting == 0


@pytest.mark.parametrize("brief", [False, True])
async def test_a_write_is_on_disk_when_it_returns(sqlite, sqlite_url, brief):
    await sqlite.write(add(1), brief=brief)
    with closing(sqlite3.connect(sqlite_url)) as other:
        assert other.execute("SELECT guild_id FROM guilds").fetchall() == [(1,)]
    for pragma, value in [("journal_mode", "wal"), ("synchronous", 2)]:
        assert await sqlite._writer.execute_fetchall(f"PRAGMA {pragma}") == [(value,)]


@pytest.mark.parametrize("brief", [False, True])
async def test_only_the_statements_of_a_brief_write_run_on_the_event_loop(sqlite, brief):
    on_the_loop, own = {}, threading.get_ident()

    def note(statement):
        on_the_loop[statement.split()[0]] = threading.get_ident() == own

    await sqlite._writer.set_trace_callback(note)
    await sqlite.write(add(1), brief=brief)
    assert [on_the_loop[word] for word in ("BEGIN", "INSERT", "COMMIT")] == [brief, brief, False]


async def test_a_brief_write_waits_for_the_lock_and_lets_the_event_loop_run(sqlite_url):
    database = await open_database(sqlite_url)
    with closing(sqlite3.connect(sqlite_url)) as other:
        other.execute("BEGIN IMMEDIATE")
        write = asyncio.ensure_future(database.write(add(1), brief=True))
        waited = not (await asyncio.wait([write], timeout=0.05))[0]
    outcome = await asyncio.gather(write, return_exceptions=True)
    await database.close()
    assert waited and outcome == [1]


async def test_a_brief_read_sees_only_what_is_committed(database):
    written, free = asyncio.Event(), asyncio.Event()

    async def slow(session):
        await add(1)(session)
        written.set()
        await free.wait()

    def first_id(session):
        return session.value(select(guilds.c.guild_id))

    write = asyncio.ensure_future(database.write(slow))
    await written.wait()
    meanwhile = await database.read(first_id, brief=True)
    free.set()
    await write
    assert (meanwhile, await database.read(first_id, brief=True)) == (None, 1)


async def test_a_cancelled_caller_does_not_stop_the_others(database):
    first, second = (asyncio.ensure_future(database.write(add(n))) for n in (1, 2))
    await asyncio.sleep(0)
    first.cancel()
    assert await second == 2 and 2 in await stored(database)


async def test_a_locked_database_refuses_writes_serves_reads_and_recovers(sqlite, sqlite_url):
    with closing(sqlite3.connect(sqlite_url)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageFailed) as failure:
            await sqlite.write(add(1))
        assert not failure.value.uncertain and await stored(sqlite) == []
    await sqlite.write(add(2))
    assert await stored(sqlite) == [2]


async def test_a_stuck_write_counts_as_waiting(database):
    begun, free = asyncio.Event(), asyncio.Event()

    async def stuck(session):
        begun.set()
        await free.wait()

    write = asyncio.ensure_future(database.write(stuck))
    await begun.wait()
    while_stuck = database.waiting
    free.set()
    await write
    assert (while_stuck, database.waiting) == (1, 0)


@pytest.mark.parametrize("brief", [False, True])
async def test_a_full_database_refuses_only_what_does_not_fit(sqlite, brief):
    await sqlite._writer.execute_fetchall("PRAGMA max_page_count = 1")
    writes = [sqlite.write(job, brief=brief) for job in (add(1), add(2, theme="x" * 10**6), add(3))]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [int, StorageFailed, int]
    assert await stored(sqlite) == [1, 3]


async def test_postgres_carries_on_after_its_connections_are_cut(postgres_url):
    database, other = await open_database(postgres_url), await open_database(postgres_url)
    cut = text(
        "SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    try:
        await asyncio.gather(*(database.write(add(n)) for n in (1, 2, 3)))
        assert await other.read(lambda session: session.value(cut))
        await database.write(add(4))
        assert await other.read(lambda session: session.value(cut))
        assert await stored(database) == [1, 2, 3, 4]
    finally:
        await database.close()
        await other.close()


async def test_a_write_that_may_have_failed_on_anothers_change_ends_after_it(sqlite):
    async def second():
        with pytest.raises(LookupError):
            await sqlite.write(add(2, then_fail=True))
        return first.done()

    first = asyncio.ensure_future(sqlite.write(add(1)))
    assert await asyncio.ensure_future(second())
    assert await stored(sqlite) == [1]
