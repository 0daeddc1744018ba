"""The bot killed, stopped or cut off."""

import pytest

from tests.loopback import ATTACH_FILES, EMBED_LINKS, MANAGE_GUILD
from tests.process.boards import moves
from tests.process.room import HOUR, PATIENCE, eventually, now
from tests.process.store import SECOND

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_after_a_kill_the_old_buttons_work_the_computer_moves_and_no_clock_has_run(room):
    half_made = await room.match(piles="3 5 7")
    await room.alice.click(half_made, "b")
    counts = await room.offers(half_made, "5")
    quick = await room.match(played=2, clock="1 minute")
    challenge = await room.answer(room.challenge(clock="1 minute"))
    await room.sweeps(1)
    with room.bot.long_search():
        _, thinking = await room.against_hard()
        await room.bot.kill()
    await room.stay_down_for_an_hour()
    await room.bot.start()

    await room.shows(thinking, 1)
    await room.sweeps()
    assert (await room.stored(quick))["deadline"] > now()
    await room.play(quick)
    await room.alice.click(counts, "4")
    await room.shows(half_made, 1)
    assert moves(half_made.now) == ("b:4",)
    await room.bob.click(challenge, "Accept")
    await room.shows(challenge, 0)


async def test_a_move_that_was_stored_but_not_shown_is_shown_after_the_kill(room):
    board = await room.match()
    await room.sweeps(1)
    room.discord.faults.add(500, routes={"callback"})
    room.alice.click(board, "3")
    await eventually(lambda: room.discord.faults.injected[500])
    await room.bot.kill()
    room.discord.faults.clear()
    assert moves(board.now) == ()
    stale = board.now.components
    await room.bot.start()
    await room.shows(board, 1)
    await board.until(lambda shown: shown.components != stale, PATIENCE)


@pytest.mark.parametrize("failure", ["silent", "closed"])
async def test_nobody_loses_on_time_while_the_gateway_is_down(room, failure):
    board = await room.match(played=2, clock="1 minute")
    gateway = room.discord.gateway
    await room.bot.until_health(200)
    gateway.silence()
    if failure == "closed":
        gateway.drop()
        await room.bot.until_health(503)
    else:
        heartbeats = gateway.heartbeats
        await eventually(lambda: gateway.heartbeats > heartbeats)
    deadline = now()
    await room.set_deadline(board, deadline)
    await room.bot.until_health(503)

    gateway.restore()
    row = await room.until_stored(board, lambda row: row["deadline"] != deadline)
    assert row["status"] == "live"
    await room.play(board)

    await room.set_deadline(board, now() - HOUR)
    await room.says(board, "ran out of time")


async def test_nobody_loses_on_time_during_a_servers_outage(room):
    board = await room.match(played=2, clock="1 minute")
    before = (await room.stored(board))["deadline"]
    room.discord.begin_outage(room.guild)
    await room.until_stored(board, lambda row: row["deadline"] > before)
    await room.set_deadline(board, now())
    await room.sweeps()
    await room.bot.until_health(200)
    during = await room.stored(board)
    assert during["status"] == "live" and not room.discord.requests["channel_edit"]

    room.discord.end_outage(room.guild)
    await room.until_stored(board, lambda row: row["deadline"] > during["deadline"] + 15 * SECOND)
    await room.play(board)
    await room.set_deadline(board, now() - HOUR)
    await room.says(board, "ran out of time")


async def test_nothing_is_swept_or_posted_until_a_server_has_loaded(room):
    board = await room.match(played=2)
    bare = room.guild.add_channel()
    room.guild.permissions[room.alice] = MANAGE_GUILD
    await room.bot.until_nothing_is_owed()
    choices = {"reminders": False, "puzzle_channel": bare}
    with room.discord.faults.during(503, channel=bare):
        await room.answer(room.alice.slash(room.channel, "ntt-admin settings", **choices))
        await room.bot.kill()
    bare.permissions &= ~(ATTACH_FILES | EMBED_LINKS)
    await room.set_deadline(board, now() - HOUR)
    room.discord.begin_outage(room.guild)
    await room.bot.start()
    await room.sweeps(5)
    assert (await room.stored(board))["status"] == "live" and not bare.messages

    room.discord.end_outage(room.guild)
    await room.says(board, "ran out of time")
    (post,) = await room.discord.until(lambda: bare.messages, 300)  # It may compile the solvers.
    assert "```" in post.now.content and not room.discord.refusals


async def test_the_sweeps_go_on_when_the_wall_clock_is_set_back(room):
    board = await room.match(played=2, clock="1 minute")
    (room.bot.folder / "back").touch()
    try:
        await room.until_stored(board, lambda row: row["deadline"] < now() - HOUR / 2)
        await room.sweeps()
        await room.play(board)
    finally:
        (room.bot.folder / "back").unlink()
    await room.sweeps()


async def test_a_reconnection_leaves_a_half_made_move_alone(room):
    board = await room.match(piles="3 5 7")
    await room.sweeps()
    await room.alice.click(board, "b")
    counts = await room.offers(board, "5")
    resumes = room.discord.gateway.resumes
    room.discord.gateway.drop()
    await eventually(lambda: room.discord.gateway.resumes > resumes)
    await room.sweeps()
    assert board.now is counts


async def test_a_request_that_a_stop_cuts_short_says_so(room):
    with room.bot.long_search():
        await room.against_hard()
        waiting = await room.bob.slash(room.channel, "tactix analyse", board="6x6")
        assert await room.bot.stop() == 0
    assert "had to restart" in await room.told(waiting)
