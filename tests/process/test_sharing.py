"""What players see while heavy work waits its turn."""

import asyncio

import pytest

from bot.engine.executor import REQUESTS_A_PERSON
from tests.process.room import HOUR, Room, eventually, now
from tests.process.store import sql

pytestmark = pytest.mark.asyncio(loop_scope="module")


LARGE = {"board": "6x6", "rules": "classic", "last": "loses"}
"""No table covers it, so it is searched in the long lane."""


async def hold_the_long_lane(room):
    options = {"difficulty": "hard", "side": "second", **LARGE}
    await until_in_the_long_lane(room, 0)
    board = await room.answer(room.alice.slash(room.channel, "tactix ai", **options))
    await until_in_the_long_lane(room, 1)
    return board


async def until_in_the_long_lane(room, jobs):
    """On a busy machine, a request is acknowledged before its job is queued."""

    async def reached():
        return await room.bot.metric("nttbot_queue_depth", queue="long") == jobs

    await eventually(reached)


async def test_a_flood_is_refused_at_once_while_its_sender_plays_on(room):
    def analyse(gap):
        """Each is a search of its own, and a short one."""
        rows = ["o" * gap + "." + "o" * (4 - gap), *["ooooo"] * 4]
        return room.alice.slash(room.channel, "tactix analyse", **LARGE | {"board": "/".join(rows)})

    match = await room.match()
    with room.bot.long_search():
        board = await hold_the_long_lane(room)
        waiting = await asyncio.gather(*map(analyse, range(REQUESTS_A_PERSON)))
        await until_in_the_long_lane(room, 1 + REQUESTS_A_PERSON)
        assert "still working on 4 requests of yours" in await room.told(analyse(REQUESTS_A_PERSON))
        assert all(command.message.now.loading for command in waiting)
        await room.play(match)
    await room.shows(board, 1)
    for command in waiting:
        await room.answer(command)


async def test_a_tap_that_was_silently_deferred_shows_work_until_it_is_answered(room):
    options = {"opponent": room.bob, "side": "first", **LARGE}
    board = await room.answer(room.alice.slash(room.channel, "tactix challenge", **options))
    await room.bob.click(board, "Accept")
    ended = "status = 'finished', reason = 'resigned', winner = 0, deadline = NULL"
    stored = await room.until_stored(board, lambda row: row["status"] == "live")
    await sql(room.bot.database, f"UPDATE matches SET {ended} WHERE id = {stored['id']}")
    history = await room.answer(room.alice.slash(room.channel, "tactix history"))
    with room.bot.long_search():
        await hold_the_long_lane(Room(room.discord, room.bot))
        tap = room.alice.select(history, str(stored["id"]))
        (notice,) = await eventually(lambda: tap.followups)
        assert notice.private_to is room.alice and notice.now.content == "Working on it…"
    await eventually(lambda: notice.deleted and tap.followups[-1].now.embeds)


async def test_deadlines_that_pass_together_each_count_once_and_are_all_shown(room):
    rooms = [Room(room.discord, room.bot) for _ in range(12)]
    boards = [await each.match(played=2) for each in rooms]
    theirs = f"guild_id IN ({', '.join(str(each.guild.id) for each in rooms)})"
    passed = f"deadline = {now() - HOUR}"
    await sql(room.bot.database, f"UPDATE matches SET {passed} WHERE {theirs}")
    for each, board in zip(rooms, boards, strict=True):
        await each.says(board, "ran out of time")
        assert await each.rated_results() == [[0, 0, 1], [1, 0, 0]]
