"""A database that is slow, locked or full, a busy executor, and what the operator sees of it."""

import asyncio
import sys

import psutil
import pytest

from tests.process.boards import match_id, moves
from tests.process.room import Room, eventually
from tests.process.store import SECOND

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_slow_database_delays_the_move_but_not_the_acknowledgement(room):
    board = await room.match()
    async with room.bot.locked_database():
        tap = await room.alice.click(board, "1")
        assert moves(board.now) == ()
    await room.shows(board, 1)
    assert (await room.stored(board))["moves"] == "a:1"
    assert tap.followups == []


async def test_a_locked_database_refuses_the_move_and_gives_back_the_time(room):
    board = await room.match()
    before = await room.stored(board)
    failures = await room.bot.metric("nttbot_errors_total", kind="storage")
    async with room.bot.locked_database():
        tap = room.alice.click(board, "1")
        await room.answer(room.bob.slash(room.channel, "nim leaderboard"))
        assert "did not count" in await room.told(tap)

    row = await room.until_stored(board, lambda row: row["deadline"] > before["deadline"])
    assert row["deadline"] - before["deadline"] > 15 * SECOND
    assert row["moves"] == ""
    assert f"in match {match_id(board.now)}: the database was not available" in room.bot.log
    assert await room.bot.metric("nttbot_errors_total", kind="storage") > failures
    await room.play(board)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process")
async def test_a_full_disk_refuses_the_move_until_there_is_room(room):
    board = await room.match(played=1)
    process = psutil.Process(room.bot.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))  # No file takes another byte.
    try:
        assert "did not count" in await room.told(room.bob.click(board, "2"))
        await room.bot.until_health(503)
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
    await room.play(board)
    assert (await room.stored(board))["moves"] == "a:1 a:1"
    await room.bot.until_health(200)


async def test_long_searches_hold_up_nothing_else(room):
    other = Room(room.discord, room.bot)
    with room.bot.long_search():
        thinking = [(await room.against_hard())[1] for _ in range(3)]
        assert await room.bot.metric("nttbot_queue_depth", queue="long") == 3

        await other.match(played=2)
        for command, options in [
            ("nim ai", {"difficulty": "hard"}),
            ("tactix ai", {"difficulty": "easy", "board": "6x6"}),
            ("tactix ai", {"difficulty": "medium", "board": "6x6"}),
        ]:
            sent = other.alice.slash(other.channel, command, side="second", **options)
            await other.shows(await other.answer(sent), 1)
        await room.alice.click(thinking[0], "Refresh")
        assert [moves(board.now) for board in thinking] == [()] * 3
    await asyncio.gather(*(room.shows(board, 1) for board in thinking))


async def test_the_endpoint_is_on_loopback_and_counts_what_happens(room):
    bot = room.bot
    sockets = psutil.Process(bot.pid).net_connections()
    assert [s.laddr for s in sockets if s.status == "LISTEN"] == [("127.0.0.1", bot.port)]
    await bot.until_health(200)
    await room.sweeps()
    names = "acknowledge_seconds_count", "search_seconds_count", "live_matches"

    async def figures():
        return [await bot.metric(f"nttbot_{name}") for name in names]

    before = await figures()
    await room.answer(room.alice.slash(room.channel, "nim ai", difficulty="hard", side="second"))

    async def each_grew_by_one():
        return await figures() == [figure + 1 for figure in before]

    await eventually(each_grew_by_one)
