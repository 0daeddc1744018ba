"""Rated puzzles, a run, the daily puzzle's tries and the puzzles' tables."""

from bot.games.analysis import Value


async def tour(world, shot):
    alice, slash = world.alice, world.slash

    async def play(board, wins):
        match = await world.stored(board)
        values = world.solvers.solver(match.rules).score(match.position)
        move = next(move for move, value in values.items() if (value is Value.WIN) == wins)
        await world.click(alice, board, *str(move).split("="))
        return board

    puzzle = await slash(alice, "ntt puzzle", difficulty="rated")
    await shot("rated", puzzle)
    await shot("rated-solved", await world.play_out(puzzle, level="hard"))
    await shot("rated-lost", await play(await world.click(alice, puzzle, "Next puzzle"), False))

    run = await slash(alice, "ntt puzzle", difficulty="run")
    for wins in (True, True, False):
        await play(run, wins)
    await shot("run", run)
    await world.wait(minutes=4)
    await shot("run-over", run)
    await shot("run-shared", await world.click(alice, run, "Share"))

    daily = await play(await slash(alice, "ntt puzzle"), False)
    await shot("daily-tries", daily)
    await world.play_out(daily, level="hard")
    table = await slash(alice, "ntt leaderboard", view="puzzles")
    await shot("puzzles-week", table)
    await shot("puzzles-ratings", await world.click(alice, table, "Puzzle ratings"))
    await shot("puzzles-stats", await slash(alice, "ntt stats"))
