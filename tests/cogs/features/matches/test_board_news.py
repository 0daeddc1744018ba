"""What a board says first, and what reaches a player who hears it."""

import re

from tests.simulated import labels, moves, text
from tests.simulated.crowd import start_crowd, vote
from tests.simulated.world import SLIP


def last_heard(world, member):
    return world.history(viewer=member)[-1]


async def test_the_computers_roll_is_shown(world):
    board = await world.slash(world.alice, "nim ai", difficulty="easy", side="first", rules="dice")
    await world.play(board, "a:1")
    match = await world.stored(board)
    assert f"The computer rolled {match.rolls[1]} and played `{match.moves[1]}`." in text(board)
    assert moves(board) == list(match.moves)


async def test_the_opponents_roll_is_told_in_prose(world):
    await world.slash(world.bob, "preferences set", boards="prose")
    board = await world.start("nim", rules="dice")
    roll = (await world.stored(board)).rolls[0]
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.slash(world.alice, "nim move", channel=elsewhere, pile="a", take=1)
    told = last_heard(world, world.bob)
    assert told.ephemeral and f"Alice rolled {roll} and played `a:1`." in told.content


async def test_a_prose_reader_is_told_of_the_crowds_turn_and_its_result(world):
    await world.slash(world.alice, "preferences set", boards="prose")
    board = await start_crowd(world, rules="game-1", piles="13", side="first")
    await world.slash(world.alice, "nim move", pile="a", take=1)
    await world.wait(seconds=61)
    told = last_heard(world, world.alice)
    assert told.ephemeral and "The crowd chose `a:1`" in told.content and labels(told) == ["Vote"]
    assert (
        "Tap the move that you vote for" in (await world.click(world.alice, told, "Vote")).content
    )
    await world.restart()
    while not (await world.stored(board)).outcome:
        await vote(world, board, world.carol, "a:1")
        await world.wait(seconds=61)
    told = last_heard(world, world.alice)
    assert (
        told.id != board.id
        and "wins" in told.content
        and labels(told) == ["Review", "More to play"]
    )


async def test_a_result_in_prose_has_the_boards_buttons(world):
    await world.slash(world.bob, "preferences set", boards="prose")
    await world.resign(world.alice, await world.start())
    assert labels(last_heard(world, world.bob)) == [
        "Rematch",
        "Fair rematch",
        "Review",
        "More to play",
    ]


async def test_the_last_board_of_a_series_leads_with_its_result(world):
    await world.play(await world.start(legs=2), *SLIP)
    second = world.history()[-1]
    await world.play(second, *SLIP)
    said = second.embeds[0].description.splitlines()
    assert said[0] == "The series is drawn."
    assert re.fullmatch(r"In this match: \*\*Bob\*\* \(Odd\) wins! \d \+ \d \+ \d = 15", said[1])


async def test_a_resign_question_from_the_first_leg_closes_without_touching_the_second(world):
    first = await world.start(legs=2)
    question = await world.click(world.bob, first, "Resign")
    await world.play(first, *SLIP)
    second = world.history()[-1]
    await world.click(world.bob, question, "Resign")
    assert "That match is over" in question.content and labels(question) == ["Show board"]
    assert (await world.stored(second)).outcome is None


async def test_a_question_to_end_a_crowds_match_closes_once_it_is_over(world):
    board = await start_crowd(world)
    one, other = [await world.click(world.bob, board, "End") for _ in range(2)]
    await world.click(world.bob, one, "End")
    await world.click(world.bob, other, "End")
    assert "over already" in other.content and labels(other) == []
