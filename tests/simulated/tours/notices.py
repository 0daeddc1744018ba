"""Notices, the list of matches, and preferences."""


async def tour(world, shot):
    alice, bob, slash = world.alice, world.bob, world.slash

    board = await slash(alice, "ntt challenge", opponent=bob, side="odd")
    await world.wait(hours=1)
    await world.click(bob, board, "Accept")
    await shot("accepted", world.history()[-1])
    await world.play(board, "a1=1", "b1=2")
    await world.wait(hours=22)
    await shot("warning", world.history()[-1])

    await world.start("nim", bob, alice, clock="3 days")
    await slash(world.carol, "tactix challenge", opponent=alice)
    await slash(alice, "nim open")
    await slash(alice, "tactix ai", difficulty="easy")
    await shot("matches", await slash(alice, "matches"))
    await shot("preferences", await slash(alice, "preferences show"))
    await world.wait(hours=3)
    await shot("result", next(m for m in reversed(world.history()) if "is over" in m.content))
