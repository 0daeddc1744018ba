"""A problem, the ways on from an analysis, and a hint that leads to a lesson."""


async def tour(world, shot):
    alice, bob, slash, click = world.alice, world.bob, world.slash, world.click
    note = "Homework for Friday: which line is yours?"
    world.users_text.append(note)
    post = await slash(alice, "ntt problem", board=". 1 ./. . ./4 . .", note=note)
    board = await click(bob, post, "Solve")
    await shot("problem-attempt", board, bob)
    await shot("problem-hint", await click(bob, board, "Hint"), bob)
    await shot("problem-solved", await world.play_out(board, level="hard"), bob)
    await click(world.carol, post, "Solve")
    await shot("problem", post)
    await shot("problem-results", await click(alice, post, "Results"))

    analysis = await slash(alice, "tactix analyse", board="oo.o/oooo/o.oo")
    await shot("analysis-buttons", analysis)
    step = await click(alice, analysis, "Try a move")
    await shot("analysis-step", await click(alice, step, "a2"))
