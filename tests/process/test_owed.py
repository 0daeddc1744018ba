"""What the bot owes arrives once, whether Discord's answer or the bot itself is lost on the way.

Plain failures, and the clocks, are in ``tests/cogs/delivery/test_owed.py``.
"""

import pytest

from tests.loopback import CREATE_THREADS, EVERYDAY, MANAGE_GUILD
from tests.process.room import HOUR, PATIENCE, eventually, now
from tests.process.store import sql

pytestmark = pytest.mark.asyncio(loop_scope="module")


def said(channel, words):
    places = channel, *channel.threads
    return [m for place in places for m in place.messages if words in m.versions[0].text]


def pinged_by(room, message):
    return {target for target, sent in room.discord.pings if sent is message}


async def ready_to_start(room):
    room.guild.permissions[room.alice] = MANAGE_GUILD
    plan = {"game": "nim", "format": "knockout", "legs": 1, "rules": "game-1", "piles": "3"}
    card = await room.answer(room.alice.slash(room.channel, "tournament create", **plan))
    for player in (room.alice, room.bob):
        await room.told(player.click(card, "Join"))
    return card


# Each gets ready, yields, and then causes a message. It yields that one's words, and whom it pings.


async def pairing(room):
    card = await ready_to_start(room)
    yield
    await room.alice.click(card, "Start")
    yield "your match has begun", {room.alice.id, room.bob.id}


async def podium(room):
    await room.alice.click(await ready_to_start(room), "Start")
    (board,) = await eventually(lambda: said(room.channel, "your match has begun"))
    first, second = room.alice, room.bob
    if (await room.stored(board))["first_id"] == second.id:
        first, second = second, first
    for count, mover in enumerate((first, second), 1):
        await mover.click(board, "1")
        await room.shows(board, count)
    await room.bot.until_nothing_is_owed()
    yield
    await first.click(board, "1")
    yield "Podium", {first.id}


async def warning(room):
    board = await room.match(played=2)
    yield
    await room.make_idle(board)
    yield "a last warning", {room.alice.id}


async def daily_post(room):
    room.guild.permissions[room.alice] = MANAGE_GUILD
    yield
    await room.answer(room.alice.slash(room.channel, "ntt-admin settings", post_puzzles=True))
    yield "The puzzles of", set()


MISHAPS = {
    "unanswered": {"status": 503, "after": True},
    "killed before": {"status": 503, "delay": PATIENCE},
    "killed after": {"status": 503, "delay": PATIENCE, "after": True},
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("owed", [pairing, podium, warning, daily_post])
async def test_a_message_arrives_once(room, owed, mishap):
    steps = owed(room)
    await anext(steps)
    fault = room.discord.faults.add(
        routes={"channel_send"}, channel=room.channel, times=1, **MISHAPS[mishap]
    )
    words, pinged = await anext(steps)
    await eventually(lambda: fault.hits)
    if fault.delay:
        await room.bot.until_served()
        await room.bot.kill()
        await room.bot.start()
    await eventually(lambda: said(room.channel, words))
    await room.bot.until_nothing_is_owed()
    (message,) = said(room.channel, words)
    assert pinged_by(room, message) == pinged and not message.deleted


async def test_a_pairing_whose_thread_was_made_unanswered_has_one_thread(room):
    room.channel = room.guild.add_channel(permissions=EVERYDAY | CREATE_THREADS)
    card = await ready_to_start(room)
    room.discord.faults.add(503, routes={"thread_create_alone"}, after=True, times=1)
    room.discord.faults.add(503, routes={"channel_send"}, after=True, times=1)
    await room.alice.click(card, "Start")
    await eventually(lambda: said(room.channel, "your match has begun"))
    await room.bot.until_nothing_is_owed()
    (board,) = said(room.channel, "your match has begun")
    assert len(room.channel.threads) == 1
    assert (await room.stored(board))["channel_id"] == board.channel.id


async def test_a_result_that_is_shown_late_does_not_leave_its_thread_open(room):
    async def a_minute_passes():
        its = f"kind = 'thread' AND subject = '{thread.id}'"
        await sql(room.bot.database, f"UPDATE outbox SET due_at = {now()} WHERE {its}")
        await room.sweeps(2)

    room.guild.permissions[room.alice] = MANAGE_GUILD
    await room.answer(room.alice.slash(room.channel, "ntt-admin settings", threads=True))
    channel = room.guild.add_channel(permissions=EVERYDAY | CREATE_THREADS)
    await room.bob.click(await room.answer(room.challenge(channel)), "Accept")
    (thread,) = await eventually(lambda: channel.threads)
    (board,) = await eventually(lambda: thread.messages)
    await room.bot.until_served()
    with room.discord.faults.during(503, channel=thread) as fault:
        await room.set_deadline(board, now() - HOUR)
        await eventually(lambda: fault.hits)
        await a_minute_passes()
    await eventually(lambda: any("unplayed" in message.now.text for message in thread.messages))
    await a_minute_passes()
    await room.bot.until_nothing_is_owed()
    assert thread.archived


async def test_a_notice_that_falls_due_while_the_gateway_is_down_comes_afterwards(room):
    board = await room.match(played=2)
    room.discord.gateway.silence()
    room.discord.gateway.drop()
    await room.bot.until_health(503)
    with room.discord.faults.during(503):
        await room.make_idle(board)
    room.discord.gateway.restore()
    await eventually(lambda: said(room.channel, "a last warning"))
    await room.bot.until_nothing_is_owed()
    assert room.pings == [room.bob.id, room.alice.id]


async def test_the_metrics_show_what_waits_and_what_was_given_up(room):
    async def figures():
        names = "outbox_depth", "outbox_oldest_seconds", "undeliverable_total"
        return [await room.bot.metric(f"nttbot_{name}") for name in names]

    async def until_figures(hold):
        async def reached():
            return hold(*await figures())

        await eventually(reached)

    board = await room.match(played=2)
    await until_figures(lambda depth, oldest, _: depth == oldest == 0)
    *_, before = await figures()
    with room.discord.faults.during(503, routes={"channel_send"}):
        await room.make_idle(board)
        await until_figures(
            lambda depth, oldest, ended: (depth, ended) == (1, before) and oldest > 1
        )
        room.discord.faults.add(403, routes={"channel_send"})
    await until_figures(lambda *figures: figures == (0, 0, before + 1))
