"""A first rung, a loss, a climb, and the top of the ladder."""

from bot.features.ladder import store


async def tour(world, shot):
    alice, slash, click = world.alice, world.slash, world.click
    board = await slash(alice, "ntt ai", difficulty="ladder")
    await shot("ladder-first-rung", board)
    await shot("ladder-climbed", await world.play_out(board, level="hard"))
    await shot("ladder-stats", await slash(alice, "ntt stats"))

    await world.services.database.write(
        lambda session: store.beat(session, alice.id, "nim", 7, world.clock())
    )
    board = await slash(alice, "nim ai", difficulty="ladder")
    await shot("ladder-last-rung", board)
    await shot("ladder-lost", await world.play_out(board, level="easy"))
    board = await click(alice, board, "Try again")
    await shot("ladder-topped", await world.play_out(board, level="hard"))
    await shot("ladder-shared", await click(alice, board, "Share"))
