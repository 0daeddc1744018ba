"""Boards, hints, analysis and reviews with dice."""


async def tour(world, shot):
    alice, slash, click = world.alice, world.slash, world.click

    board = await world.start("nim", rules="dice", rated=False)
    await world.play(board, "a:1", "b:1")
    await shot("dice-board", board)
    await shot("dice-hint", await click(alice, board, "Hint"))
    await world.play_out(board, level="easy")
    review = await click(alice, board, "Review")
    await shot("dice-review", review)
    await shot("dice-review-move", await click(alice, review, "Next"))
    position = {"board": "ooo./oo.o/o.oo/o.oo", "rules": "dice", "limit": 2}
    await shot("dice-analyse", await slash(alice, "tactix analyse", **position))
