"""One run for each SQLite file, and for each shard on PostgreSQL."""

import asyncio
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from db import claims
from db.claims import claim
from db.engines import UnusableDatabase, connect_to_postgres

ALL = (None, None)
HOLDER = """
import asyncio, sys
from db.claims import claim

async def main():
    async with claim(sys.argv[1], None, None):
        print("held", flush=True)
        await asyncio.sleep(600)

asyncio.run(main())
"""


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(claims, "PATIENCE_SECONDS", 0)


async def is_free(url, shards=ALL):
    try:
        async with claim(url, *shards):
            return True
    except UnusableDatabase as refusal:
        assert "Another nttbot is already running" in str(refusal)
        return False


async def until(condition):
    async with asyncio.timeout(30):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def ask(url, query):
    connection = await connect_to_postgres(url, autocommit=True)
    try:
        return [row[0] async for row in await connection.execute(query)]
    finally:
        await connection.close()


async def holders(url, column="pid"):
    return await ask(
        url,
        f"SELECT {column} FROM pg_locks JOIN pg_stat_activity USING (pid) "
        "WHERE locktype = 'advisory' AND datname = current_database()",
    )


async def test_a_second_run_is_refused_until_the_first_is_killed(database_url):
    first = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HOLDER, database_url, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert (await first.stdout.readline()).strip() == b"held"
        assert not await is_free(database_url)
    finally:
        first.kill()
        await first.wait()
    claims.PATIENCE_SECONDS = 10
    assert await is_free(database_url)


async def test_a_file_is_held_whole_under_any_name(tmp_path):
    path = tmp_path / "new folder" / "bot.db"
    async with claim(str(path), [0], 2):
        (link := tmp_path / "link.db").symlink_to(path)
        assert not await is_free(str(link), ([1], 2))
        assert await is_free(str(path.with_name("other.db")))
    assert await is_free(str(link))


async def test_a_file_that_cannot_be_locked_says_so(tmp_path):
    (file := tmp_path / "file").touch()
    with pytest.raises(UnusableDatabase, match="Cannot lock"):
        await claim(str(Path(file, "bot.db")), *ALL).__aenter__()


@pytest.mark.parametrize(
    ("shards", "free"),
    [
        (([2, 3], 4), True),
        (([1, 2], 4), False),
        (([6], 8), True),
        (([5], 8), False),
        (([2], 3), False),
        ((None, 4), False),
        (ALL, False),
    ],
)
async def test_shards_are_refused_only_if_they_share_a_server(postgres_url, shards, free):
    async with claim(postgres_url, [0, 1], 4):
        assert await is_free(postgres_url, shards) == free


async def test_of_several_starts_at_once_one_runs(postgres_url):
    claims.PATIENCE_SECONDS = 1.5
    outcomes, over = [], asyncio.Event()

    async def run():
        async with AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(claim(postgres_url, *ALL))
                outcomes.append("runs")
            except UnusableDatabase:
                outcomes.append("refused")
            if len(outcomes) == 3:
                over.set()
            await over.wait()

    await asyncio.gather(run(), run(), run())
    assert sorted(outcomes) == ["refused", "refused", "runs"]


async def test_a_claim_does_not_hold_up_vacuuming(postgres_url):
    async with claim(postgres_url, *ALL):
        assert await holders(postgres_url, "backend_xmin") == [None]


@pytest.mark.parametrize("mode", ["session", "transaction"])
async def test_a_claim_holds_and_ends_through_pgbouncer(pgbouncer, mode):
    url = pgbouncer(f"pool_mode = {mode}")
    async with claim(url, *ALL):
        assert not await is_free(url)
    claims.PATIENCE_SECONDS = 10
    assert await is_free(url)


async def test_a_claim_is_taken_again_after_its_connection_is_lost(
    relay, postgres_url, monkeypatch
):
    monkeypatch.setattr(claims, "LEASE_SECONDS", 1)
    async with claim(relay.url, *ALL):
        before = set(await holders(postgres_url))
        relay.fall_silent()
        relay.take_new_connections()

        async def held_anew():
            now = set(await holders(postgres_url))
            return now and not now & before

        await until(held_anew)
        assert not await is_free(postgres_url)


async def test_a_run_that_was_cut_off_and_replaced_stops(relay, postgres_url, monkeypatch):
    monkeypatch.setattr(claims, "LEASE_SECONDS", 1)
    running = asyncio.Event()

    async def run():
        async with claim(f"{relay.url}&connect_timeout=1", *ALL):
            running.set()
            await asyncio.sleep(30)

    first = asyncio.create_task(run())
    await running.wait()
    relay.fall_silent()
    claims.PATIENCE_SECONDS = 30
    async with claim(postgres_url, *ALL):
        claims.PATIENCE_SECONDS = 0
        assert not first.done()
        relay.take_new_connections()
        with pytest.raises(UnusableDatabase, match="Another nttbot"):
            await first
