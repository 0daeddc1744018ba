from bot.games.analysis import Value
from tests.simulated import labels, match_id, text
from tests.simulated.world import answer


async def tap(world, board, wins):
    match = await world.stored(board)
    values = world.solvers.solver(match.rules).score(match.position)
    move = next(move for move, value in values.items() if (value is Value.WIN) == wins)
    await world.click(world.alice, board, *str(move).split("="))


async def test_a_rated_puzzle_shows_its_change_and_leads_on(world):
    alice = world.alice
    assert "leave out `size`" in await world.refusal(
        world.slash(alice, "ntt puzzle", difficulty="rated", size=4)
    )
    puzzle = await world.slash(alice, "ntt puzzle", difficulty="rated")
    assert puzzle.ephemeral and "**1500**" in text(puzzle) and "Next puzzle" not in labels(puzzle)
    assert "Unrated" not in text(puzzle)
    solved = await world.play_out(puzzle, level="hard")
    assert "rating is now **15" in text(solved) and "(+" in text(solved)
    second = await world.click(alice, solved, "Next puzzle")
    await tap(world, second, wins=False)
    assert "you may play on" in text(second) and "(-" in text(second)
    assert match_id(await world.click(alice, second, "Next puzzle")) > match_id(second)

    assert "solved 1 of 2" in text(await world.slash(alice, "ntt stats"))
    table = await world.slash(alice, "ntt leaderboard", view="puzzles")
    assert "this week" in text(table)
    assert "solved 1 of 2" in text(await world.click(alice, table, "Puzzle ratings"))


async def test_a_run_stays_in_one_message_through_a_restart_and_ends_by_itself(world):
    run = await world.slash(world.alice, "ntt puzzle", difficulty="run")
    await tap(world, run, wins=True)
    await world.restart(minutes=10)
    await tap(world, run, wins=False)
    assert "**1** solved · 2 misses end the run" in text(run) and "Hint" not in labels(run)
    await world.wait(minutes=4)
    assert "you solved **1** puzzle. That is your best run!" in text(run)
    shared = await world.click(world.alice, run, "Share")
    assert not shared.ephemeral and shared.content.endswith("\n🟩🟥") and "`" not in shared.content
    assert "Best run: 1 puzzle" in text(await world.slash(world.alice, "ntt stats"))
    assert "**0** solved" in text(await world.click(world.bob, shared, "Start a run"))


async def test_both_are_played_in_prose_in_a_direct_message(world):
    await world.slash(world.alice, "preferences set", boards="prose")
    for difficulty, said in [("rated", "Your puzzle rating is"), ("run", "3 misses end the run")]:
        board = answer(await world.alice.user.slash("nim puzzle", difficulty=difficulty))
        assert said in board.content and not (board.embeds or board.attachments)
    await world.wait(minutes=4)
    assert "The run is over" in board.content and not board.embeds
