"""A typed command goes to the board that the person last used, and a refusal names that board."""

import pytest

from bot.features.matches import last_board_store as last_boards
from tests.simulated import labels, match_id, moves, text
from tests.simulated.crowd import start_crowd


def take_one(world):
    return world.slash(world.alice, "nim move", pile="a", take=1)


@pytest.mark.parametrize("earlier", ["nim learn", "nim puzzle"])
async def test_a_typed_vote_goes_to_the_crowd_that_was_last_tapped(world, earlier):
    board = await start_crowd(world)
    await world.slash(world.alice, earlier)
    await world.click(world.alice, board, "Vote")
    await world.restart()
    assert "Your vote is `a:1`" in text(await take_one(world))


@pytest.mark.parametrize("earlier", ["nim learn", "nim puzzle"])
async def test_half_a_move_in_a_match_makes_it_the_last_board(world, earlier):
    board = await world.start("nim")
    await world.slash(world.alice, earlier)
    await world.click(world.alice, board, labels(board)[0])
    number = match_id(board)
    played = await take_one(world)
    assert (match_id(played), moves(played)) == (number, ["a:1"])


async def test_the_opponents_move_elsewhere_does_not_change_the_last_board(world):
    older, newer = await world.start("nim"), await world.start("nim", second=world.carol)
    await world.play(older, "c:1")
    await world.play(newer, "c:1", "c:1")
    await world.play(older, "c:1")
    number = match_id(newer)
    assert match_id(await take_one(world)) == number


async def test_a_board_that_has_appeared_since_is_asked_about_once(world):
    await world.slash(world.alice, "nim ai", difficulty="easy", side="first", piles="20 20")
    await start_crowd(world)
    question = await take_one(world)
    own, crowds = labels(question)
    assert "Alice vs Computer" in own and "Crowd" in crowds
    await world.click(world.alice, question, own)
    assert len(moves(await take_one(world))) == 4


async def test_a_refusal_names_its_board(world):
    def too_many():
        return world.refusal(world.slash(world.alice, "nim move", pile="a", take=99))

    await world.slash(world.alice, "nim learn")
    assert (await too_many()).startswith("**Lesson 1: ")
    number = match_id(await start_crowd(world, by=world.alice))
    assert (await too_many()).startswith(f"**The crowd's match #{number}**: ")
    number = match_id(await world.slash(world.alice, "nim puzzle"))
    assert (await too_many()).startswith(f"**Your puzzle, match #{number}**: ")
    number = match_id(await world.start("nim"))
    assert (await too_many()).startswith(f"**Match #{number} against Bob**: ")


async def test_playing_on_writes_the_last_board_no_more(world, monkeypatch):
    board, saved = await world.start(), []

    async def save(*arguments):
        saved.append(arguments)

    monkeypatch.setattr(last_boards, "save", save)
    await world.play(board, "b1=1", "a1=2")
    world.clock.advance(minutes=5)
    await world.play(board, "c3=3", "a3=6")
    assert saved == []
    await world.slash(world.alice, "ntt puzzle")
    assert len(saved) == 1
