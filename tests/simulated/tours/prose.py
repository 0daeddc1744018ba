"""Boards for a screen reader."""


async def tour(world, shot):
    await world.slash(world.bob, "preferences set", boards="prose")
    board = await world.start()
    await world.play(board, "b1=5")
    await shot("told", world.history(viewer=world.bob)[-1], world.bob)
    await world.click(world.bob, board, "a1")
    await shot("shared", board)
    await shot("computer", await world.slash(world.bob, "nim ai", difficulty="easy"), world.bob)
