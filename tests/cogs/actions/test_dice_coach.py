"""Hints, analysis and reviews with dice."""

import pytest

from tests.simulated import field, picture, text

CHANCES = "Each move's chance"


async def test_analyse_takes_the_roll_as_its_limit_and_gives_each_moves_chance(world):
    shown = await world.slash(world.alice, "nim analyse", board="4", rules="dice", limit=2)
    assert "to move after rolling 2, has a chance of **44.4%**" in text(shown)
    assert field(shown, CHANCES) == "**44.4%** a:1\n**33.3%** a:2"
    assert await picture(shown)


async def test_analyse_lists_all_73_moves_of_the_largest_board(world):
    shown = await world.slash(world.alice, "tactix analyse", board="4x5", rules="dice", limit=3)
    listed = " ".join(each.value for each in shown.embeds[0].fields).split()
    assert len([word for word in listed if "%" not in word]) == 73


@pytest.mark.parametrize(
    ("board", "words"),
    [("3 5 7", "about to roll, has a chance of **50.3%**"), ("0", "finished: Second has won")],
)
async def test_analyse_before_the_roll_and_after_the_last_chip(world, board, words):
    assert words in text(await world.slash(world.alice, "nim analyse", board=board, rules="dice"))


async def test_analyse_refuses_a_board_of_over_twenty_chips(world):
    asked = world.slash(world.alice, "tactix analyse", board="5x5", rules="dice")
    assert "with dice the limit is 20" in await world.refusal(asked)
