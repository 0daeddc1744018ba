"""PostgreSQL connections that stop answering without closing."""

import asyncio

import pytest
from sqlalchemy import text

from db import open_database, postgres
from db.failure import StorageFailed
from db.upgrade import upgrade
from tests.db.test_database import add, stored

FOR_EVER = 30


@pytest.fixture
async def database(relay, monkeypatch, no_logged_errors):
    await upgrade(relay.url)
    monkeypatch.setattr(postgres, "SILENCE_SECONDS", 1)
    opened = await open_database(f"{relay.url}&connect_timeout=2")
    await opened.write(add(1))
    yield opened
    await asyncio.wait_for(opened.close(), FOR_EVER)


async def test_reads_and_writes_fail_and_then_recover(database, relay):
    await asyncio.gather(*(database.ping() for _ in range(3)))
    relay.fall_silent()
    jobs = [database.ping(), *(database.write(add(n)) for n in range(10, 40))]
    outcomes = await asyncio.wait_for(asyncio.gather(*jobs, return_exceptions=True), FOR_EVER)
    assert {(type(outcome), outcome.uncertain) for outcome in outcomes} == {(StorageFailed, False)}
    assert database.waiting == 0
    relay.take_new_connections()
    await database.write(add(2))
    assert await stored(database) == [1, 2]


async def test_a_long_queue_is_not_taken_for_silence(database):
    slow = text("SELECT 1 FROM pg_sleep(0.1)")
    reads = [database.read(lambda session: session.value(slow)) for _ in range(150)]
    assert await asyncio.gather(*reads) == [1] * 150


async def test_silence_during_the_commit_is_uncertain(database, relay):
    relay.silent_after = b"COMMIT\0"
    with pytest.raises(StorageFailed) as failure:
        await asyncio.wait_for(database.write(add(2)), FOR_EVER)
    assert failure.value.uncertain
    relay.take_new_connections()
    assert await stored(database) == [1, 2]


@pytest.mark.parametrize("then_fail", [False, True])
async def test_a_transaction_that_was_cut_off_frees_its_locks(database, relay, then_fail):
    async def cut_off(session):
        await session.lock(7)
        relay.fall_silent()
        if not then_fail:
            await add(2)(session)
        raise LookupError

    with pytest.raises(StorageFailed) as failure:
        await asyncio.wait_for(database.write(cut_off), FOR_EVER)
    assert not failure.value.uncertain
    relay.take_new_connections()
    await database.write(lambda session: session.lock(7))
    assert await stored(database) == [1]


async def test_a_caller_who_gives_up_does_not_wait_for_the_server(database, relay):
    relay.fall_silent()
    ping = asyncio.ensure_future(database.ping())
    await asyncio.sleep(0.05)
    ping.cancel()
    await asyncio.sleep(0)
    assert ping.cancelled()


async def test_closing_ends(database, relay):
    relay.fall_silent()
    closing = asyncio.ensure_future(database.close())
    await asyncio.wait([closing], timeout=FOR_EVER)
    assert closing.done()
