"""Matches, the coach, puzzles and the standings."""

from tests.simulated import internals
from tests.simulated.world import SLIP


async def tour(world, shot):
    alice, bob, slash, click = world.alice, world.bob, world.slash, world.click

    board = await slash(alice, "ntt challenge", opponent=bob, side="odd")
    await shot("challenge", board)
    await click(bob, board, "Accept")
    await world.play(board, *SLIP[:4])
    await click(alice, board, "a2")
    await shot("match", board)
    await shot("refusal", await slash(alice, "ntt move", cell="b1", number=5))
    await shot("resign", await click(alice, board, "Resign"))
    await click(alice, board, 7)
    await shot("won", board)
    review = await click(bob, board, "Review")
    await shot("review", review, bob)
    await shot("review-mistake", await click(bob, review, "Next mistake"), bob)
    await shot("replay", await click(bob, review, "Share"))

    for opponent in (bob, world.carol, bob, world.carol):
        await world.play_out(await world.start(second=opponent), level="easy")
    await world.play_out(await slash(alice, "ntt ai", difficulty="easy"), level="hard")
    table = await slash(alice, "ntt leaderboard")
    await shot("leaderboard", table)
    await shot("leaderboard-computer", await click(alice, table, "Computer"))
    for name in ("stats", "history", "privacy", "help"):
        await shot(name, await slash(alice, f"ntt {name}"))
    await shot(
        "levels", await slash(alice, "ntt challenge", opponent=internals.bot_user(world.env))
    )
    await shot("analyse", await slash(alice, "ntt analyse", board=". 1 ./. . ./4 . ."))

    board = await world.start(size=4, rated=False)
    await world.play(board, "a1=1", "c1=16", "b3=7", "d4=10", "c2=3", "a4=6")
    await shot("ntt-4x4", board)
    await shot("ntt-hint", await click(alice, board, "Hint"))
    await shot("ntt-4x4-numbers", await click(alice, board, "b2"))
    await click(alice, board, "Back")
    await shot("undo-request", await click(bob, board, "Undo"))

    board = await world.start("tactix", rated=False)
    await world.play(board, "a1-c1", "b3-b4")
    await shot("tactix", await click(alice, board, "d2"))
    await shot("tactix-hint", await click(alice, board, "Hint"))
    board = await world.start("tactix", board="cross", rules="classic", last="loses")
    await world.play(board, "c1-c4", "e3-f3")
    await shot("tactix-large", board)
    await shot("tactix-large-chips", await click(alice, board, "Column d"))
    await shot("which-match", await slash(alice, "tactix board"))
    await shot("tactix-analyse", await slash(bob, "tactix analyse", board="oo.o/oooo/o.oo"), bob)

    board = await world.start("nim", rated=False)
    await world.play(board, "c:3", "a:1")
    await shot("nim", board)
    await shot("nim-hint", await click(alice, board, "Hint"))
    await shot("nim-pile", await world.start("nim", rules="game-3", piles="55"))
    for game in ("tactix", "nim"):
        await shot(f"{game}-help", await slash(alice, f"{game} help"))

    puzzle = await slash(alice, "ntt puzzle")
    await shot("puzzle", puzzle)
    await shot("puzzle-solved", await world.play_out(puzzle, level="hard"))
    await shot("puzzle-shared", await click(alice, puzzle, "Share"))
    await shot("settings", await slash(alice, "ntt-admin settings", post_puzzles=True))
    await world.wait(seconds=1)
    await shot("daily-puzzles", world.history()[-1])
    await shot("theme", await slash(alice, "theme show"))
    await slash(alice, "ntt-admin settings", boards="text")
    await shot("text-board", await slash(alice, "ntt board"))
