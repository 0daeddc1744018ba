"""The question before an answer that counts as help."""

import pytest

from tests.simulated import labels, text


@pytest.mark.parametrize("game", ["ntt", "tactix", "nim"])
async def test_an_analysis_of_the_daily_puzzle_asks_first(world, game):
    puzzle = await world.slash(world.alice, f"{game} puzzle")
    match = await world.stored(puzzle)
    rules, position = match.rules, match.position
    options = {"board": rules.write_board(position)}
    if game != "ntt":
        options |= {"rules": rules.taking.rule_set.value}
        options |= {"limit": position.limit} if position.limit else {}
    question = await world.slash(world.alice, f"{game} analyse", **options)
    assert question.ephemeral and "will not add to your streak" in text(question)
    assert labels(question) == ["Show it", "Keep trying"]
    assert not (await world.stored(puzzle)).assisted
    assert "can force a win" in text(await world.click(world.alice, question, "Show it"))
    assert (await world.stored(puzzle)).assisted


async def test_the_question_holds_a_position_with_its_roll(world):
    board = await world.slash(world.alice, "nim ai", difficulty="hard", rules="dice", side="first")
    match = await world.stored(board)
    options = {"board": match.rules.write_board(match.position), "limit": match.position.limit}
    question = await world.slash(world.alice, "nim analyse", rules="dice", **options)
    assert f"match #{match.id}" in text(question)
    shown = text(await world.click(world.alice, question, "Show it"))
    assert shown == text(await world.slash(world.bob, "nim analyse", rules="dice", **options))
    assert (await world.stored(board)).assisted


async def analyse_in_private(world, game, board):
    question = (await world.alice.user.slash(f"{game} analyse", board=board)).response
    await world.alice.user.click(question, label="Show it")


async def table(world, game, view):
    return text(await world.slash(world.carol, f"{game} leaderboard", view=view))


async def test_analysing_ones_match_against_hard_keeps_a_win_off_the_table(world):
    board = await world.slash(world.alice, "nim ai", difficulty="hard", side="first")
    await analyse_in_private(world, "nim", "7 5 3")
    await world.play_out(board, level="hard")
    assert "Nobody is listed" in await table(world, "nim", "computer")


@pytest.mark.parametrize("opened", [False, True])
async def test_analysing_todays_puzzle_in_private_forfeits_the_streak(world, opened):
    seen = await world.stored(await world.slash(world.alice if opened else world.bob, "ntt puzzle"))
    await analyse_in_private(world, "ntt", seen.rules.write_board(seen.position))
    puzzle = await world.play_out(await world.slash(world.alice, "ntt puzzle"), level="hard")
    assert "does not add to your streak" in text(puzzle)
    assert "Nobody is listed" in await table(world, "ntt", "puzzles")
