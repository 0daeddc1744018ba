"""A board stays where the opponent can see it. Elsewhere a player gets a copy to play on."""

import discord
import pytest

from tests.simulated import labels, match_id, moves, text
from tests.simulated.world import SLIP


def hidden_from(world, member):
    overwrites = {member: discord.PermissionOverwrite(view_channel=False)}
    return world.guild.create_text_channel("secret", overwrites=overwrites)


async def place_of(world, board):
    match = await world.stored(board)
    return match.venue.channel_id, match.message_id


async def test_a_move_or_an_undo_typed_elsewhere_leaves_the_board_where_it_is(world):
    board, secret = await world.start(rated=False), hidden_from(world, world.bob)
    copy = await world.slash(world.alice, "ntt move", channel=secret, cell="b2", number=5)
    assert copy.ephemeral and moves(copy) == moves(board) == ["b2=5"]
    await world.wait(minutes=3)
    assert "it is your move" in world.history()[-1].content
    await world.slash(world.alice, "ntt undo", channel=secret)
    assert "asks to undo" in text(board) and world.history(secret) == []
    assert await place_of(world, board) == (world.channel.id, board.id)


async def test_board_moves_it_only_where_the_opponent_can_see_it(world):
    board = await world.start()
    for channel in (hidden_from(world, world.bob), world.restricted_channel(send_messages=False)):
        assert (await world.slash(world.alice, "ntt board", channel=channel)).ephemeral
        assert await place_of(world, board) == (world.channel.id, board.id)
    shared = hidden_from(world, world.carol)
    moved = await world.slash(world.alice, "ntt board", channel=shared)
    assert await place_of(world, moved) == (shared.id, moved.id) and "has moved" in board.content


async def test_a_match_can_be_played_on_a_copy_which_offers_no_rematch(world):
    board, secret = await world.start(), hidden_from(world, world.bob)
    for own, answer in zip(SLIP[::2], (*SLIP[1::2], None), strict=True):
        copy = await world.slash(world.alice, "ntt board", channel=secret)
        await world.play(copy, own)
        assert moves(board) == moves(copy) and "Go to the board" in copy.content
        await world.play(board, *filter(None, [answer]))
    assert labels(copy) == ["Review", "More to play"] and "Rematch" in labels(board)


@pytest.mark.parametrize("ends", [False, True])
async def test_a_deleted_board_comes_back_in_its_own_channel(world, ends):
    board, secret = await world.start(), hidden_from(world, world.bob)
    number = match_id(board)
    await world.bot.http.delete_message(world.channel.id, board.id)
    if ends:
        question = await world.slash(world.alice, "ntt resign", channel=secret)
        await world.click(world.alice, question, "Resign")
    else:
        listed = await world.slash(world.alice, "matches", channel=secret)
        copy = await world.click(world.alice, listed, labels(listed)[0])
        assert copy.ephemeral and "b2" in labels(copy)
    restored = world.history()[-1]
    assert match_id(restored) == number and ("resigned" in text(restored)) == ends
    assert await place_of(world, restored) == (world.channel.id, restored.id)
    assert world.history(secret) == []


async def test_a_player_is_told_when_the_opponents_board_could_not_be_updated(world):
    await world.start()
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    secret = hidden_from(world, world.bob)
    copy = await world.slash(world.alice, "ntt move", channel=secret, cell="b2", number=5)
    assert copy.ephemeral and "I could not update your opponent's board" in copy.content


async def test_a_copy_of_an_open_challenge_can_be_accepted(world):
    board = await world.slash(world.alice, "ntt open", side="odd")
    copy = await world.slash(world.bob, "ntt board", match=match_id(board))
    await world.click(world.bob, copy, "Accept")
    assert "against Bob" in text(board)
    assert await place_of(world, board) == (world.channel.id, board.id)


async def test_a_rematch_accepted_from_elsewhere_stays_where_it_was_offered(world):
    board, secret = await world.won(), hidden_from(world, world.bob)
    offer = await world.click(world.bob, board, "Rematch")
    copy = await world.slash(world.alice, "ntt board", channel=secret)
    await world.click(world.alice, copy, "Accept")
    assert "to move" in text(offer)
    assert await place_of(world, offer) == (world.channel.id, offer.id)


async def test_board_moves_into_a_private_thread_only_once_the_opponent_is_in_it(world):
    await world.start()
    thread = await world.bot.get_channel(world.channel.id).create_thread(name="Ours")
    await thread.add_user(discord.Object(world.alice.id))
    await world.env.settle()
    (there,) = world.channel.threads
    assert (await world.slash(world.alice, "ntt board", channel=there)).ephemeral
    await thread.add_user(discord.Object(world.bob.id))
    moved = await world.slash(world.alice, "ntt board", channel=there)
    assert await place_of(world, moved) == (thread.id, moved.id)
