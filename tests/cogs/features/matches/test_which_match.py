"""A command reaches the board that the player is looking at, or asks."""

import discord
import pytest

from tests.simulated import labels, match_id, moves, text


async def test_a_move_beside_a_puzzle_is_not_played_in_the_rated_match(world):
    rated = await world.start("nim")
    puzzle = await world.slash(world.alice, "nim puzzle")
    answer = await world.slash(world.alice, "nim move", pile="a", take=99)
    assert answer.content.startswith(f"**Your puzzle, match #{match_id(puzzle)}**: ")
    await world.slash(world.alice, "nim move", pile="a", take=1)
    assert (await world.stored(rated)).moves == ()


@pytest.mark.parametrize(("command", "offered"), [("resign", 2), ("board", 2)])
async def test_resign_and_board_ask_and_offer_the_last_board_first(world, command, offered):
    await world.start("nim")
    puzzle = await world.slash(world.alice, "nim puzzle")
    question = await world.slash(world.alice, f"nim {command}")
    assert len(labels(question)) == offered and labels(question)[0] == f"#{match_id(puzzle)} Puzzle"


async def test_a_move_that_is_legal_in_one_match_only_still_asks(world):
    large = await world.start("nim", piles="9 9")
    await world.start("nim", second=world.carol)
    question = await world.slash(world.alice, "nim move", pile="a", take=8)
    assert labels(question) == [f"#{match_id(large)} Alice vs Bob"] and moves(large) == []
    attempt = world.slash(world.alice, "nim move", pile="a", take=10)
    assert "holds only 3" in await world.refusal(attempt)


async def test_a_move_typed_out_of_turn_does_not_land_in_an_older_match(world):
    older = await world.start()
    await world.play(await world.start(second=world.carol), "a1=1")
    question = await world.slash(world.alice, "ntt move", cell="b2", number=5)
    assert labels(question) == [f"#{match_id(older)} Alice vs Bob"] and moves(older) == []


async def test_a_puzzle_left_for_a_day_asks_nothing_until_it_is_opened_again(world):
    puzzle = await world.slash(world.alice, "nim puzzle")
    world.clock.advance(days=2)
    await world.start("nim")
    assert "Bob" in text(await world.slash(world.alice, "nim board"))
    await world.slash(world.alice, "nim board", match=match_id(puzzle))
    assert "Which one" in text(await world.slash(world.alice, "nim board"))


async def test_a_match_of_another_game_is_named_as_such(world):
    attempt = world.slash(world.alice, "nim board", match=match_id(await world.start()))
    assert "under `/ntt`" in await world.refusal(attempt)


async def test_a_spectator_gets_a_copy_and_the_board_stays(world):
    board = await world.start()
    await world.play(board, "a1=1")
    before = await world.stored(board)
    elsewhere = world.guild.create_text_channel("elsewhere")
    copy = await world.slash(world.carol, "ntt board", channel=elsewhere, match=before.id)
    assert copy.ephemeral and moves(copy) == ["a1=1"] and labels(copy) == ["Rules"]
    assert await world.stored(board) == before and "Resign" in labels(board)


async def test_a_match_in_a_hidden_channel_stays_hidden(world):
    hidden = world.guild.create_text_channel(
        "secret", overwrites={world.carol: discord.PermissionOverwrite(view_channel=False)}
    )
    board = await world.slash(world.alice, "ntt ai", channel=hidden, difficulty="easy")
    for command in ("board", "review"):
        attempt = world.slash(world.carol, f"ntt {command}", match=match_id(board))
        assert "no such match" in await world.refusal(attempt)
    assert (await world.slash(world.bob, "ntt board", match=match_id(board))).embeds
