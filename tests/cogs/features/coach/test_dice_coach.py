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


@pytest.mark.parametrize("game", ["tactix", "nim"])
async def test_a_hint_gives_the_chance_of_every_move_that_the_roll_allows(world, game):
    board = await world.start(game, rated=False, rules="dice")
    match = await world.stored(board)
    solution = world.solvers.solver(match.rules).solve(match.position)
    hint = await world.click(world.alice, board, "Hint")
    assert hint.embeds[0].title in [f"Hint: {move}" for move in solution.best]
    assert field(hint, CHANCES).startswith(f"**{solution.chance:.1%}** ")
    listed = [word.strip(",") for word in field(hint, CHANCES).split() if "%" not in word]
    assert sorted(listed) == sorted(map(str, match.rules.moves(match.position)))


@pytest.mark.parametrize("game", ["tactix", "nim"])
async def test_a_review_tells_choices_from_rolls_on_every_page(world, game):
    board = await world.play_out(await world.start(game, rules="dice"), level="easy")
    match = await world.stored(board)
    page = await world.click(world.alice, board, "Review")
    assert text(page).count("Choices: **") == text(page).count("Rolls: **") == 2
    assert await picture(page)
    for move, roll in zip(match.moves, match.rolls, strict=True):
        page = await world.click(world.alice, page, "Next")
        assert f"rolled {roll}. " in text(page) and f"`{move}`" in text(page)
        assert ("a mistake" in text(page)) == ("Better was" in text(page))
    assert "Replay" in text(await world.click(world.alice, page, "Share"))
