"""Threads as Discord has them, which SimCord does not."""

import pytest

from tests.loopback import (
    ATTACH_FILES,
    CREATE_THREADS,
    EVERYDAY,
    MANAGE_GUILD,
    VIEW_CHANNEL,
)
from tests.process.boards import match_id, moves
from tests.process.room import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")

THREADED = EVERYDAY | CREATE_THREADS
OPENING = {"thread_create", "thread_create_alone"}


async def first_round(room, channel):
    """The board of a tournament of two, which the bot posts by itself."""
    host, guest = map(room.discord.add_user, ("host", "guest"))
    room.guild.permissions[host] = MANAGE_GUILD
    card = await room.answer(
        host.slash(channel, "tournament create", game="nim", format="knockout")
    )
    for player in (host, guest):
        await player.click(card, "Join")
    await host.click(card, "Start")

    def board():
        posted = [m for place in (channel, *channel.threads) for m in place.messages]
        return next((message for message in posted if "has begun" in message.now.content), None)

    return await eventually(board)


async def test_a_spectator_sees_a_match_in_an_archived_thread_but_not_in_a_hidden_channel(room):
    room.guild.permissions[room.alice] = MANAGE_GUILD
    await room.alice.slash(room.channel, "ntt-admin settings", threads=True)
    channel = room.guild.add_channel(permissions=THREADED)
    await room.bob.click(await room.answer(room.challenge(channel)), "Accept")
    (thread,) = await eventually(lambda: channel.threads)
    (board,) = await eventually(lambda: thread.messages)
    await room.until_stored(board, lambda row: row["message_id"] == board.id)
    thread.archived = True
    room.discord.gateway.announce(room.guild, "THREAD_UPDATE", thread.payload())

    carol, number = room.discord.add_user("carol"), match_id(board.now)
    asked = await carol.slash(room.channel, "nim board", match=number)
    await asked.message.until(lambda version: not version.loading)
    assert match_id(asked.message.now) == number

    channel.permissions &= ~VIEW_CHANNEL
    room.discord.gateway.announce(room.guild, "CHANNEL_UPDATE", channel.payload())
    assert "no such" in await room.told(carol.slash(room.channel, "nim board", match=number))


async def test_a_refused_name_leaves_a_tournaments_board_in_the_channel(room):
    channel = room.guild.add_channel(permissions=THREADED)
    room.discord.faults.add(400, 50035, routes=OPENING, message="Contains words not allowed")
    board = await first_round(room, channel)
    assert board.channel is channel
    assert "code 50035: Contains words not allowed" in room.bot.log


async def test_an_announcement_channel_gets_its_own_kind_of_thread(room):
    channel = room.guild.add_channel(permissions=THREADED, announcements=True)
    board = await first_round(room, channel)
    assert board.channel.parent is channel


async def test_a_limit_on_new_threads_is_met_once_and_no_board_waits_for_it(room):
    channel = room.guild.add_channel(permissions=THREADED)
    limit = room.discord.faults.add(429, routes=OPENING, retry_after=3600)
    for _ in range(2):
        channel.messages.clear()
        board = await first_round(room, channel)
        assert board.channel is channel
    assert len(limit.hits) == 1 and "Retry in 3600" in room.bot.log


async def test_the_first_board_fits_a_thread_of_which_the_gateway_has_not_yet_told(room):
    channel = room.guild.add_channel(permissions=THREADED & ~ATTACH_FILES)
    with room.discord.gateway.late():
        board = await first_round(room, channel)
    assert board.channel.parent is channel and moves(board.now) is not None
    assert not board.now.files and not room.discord.refusals
