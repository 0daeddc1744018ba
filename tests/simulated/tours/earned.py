"""Outgrowing the standard start, open challenges that pair, and medals."""

WIN = "a1=1", "a2=2", "b1=5", "b2=4", "c1=9"


async def tour(world, shot):
    alice, bob, carol, slash = world.alice, world.bob, world.carol, world.slash

    async def win(winner, loser):
        board = await world.start(first=winner, second=loser, start="standard")
        await world.play(board, *WIN)
        return board

    await win(alice, bob)
    await shot("first-table", await slash(alice, "ntt leaderboard"))
    await shot("outgrown", await win(alice, bob))
    for _ in range(4):
        await world.wait(days=1)
        await win(bob, alice)
        await win(alice, bob)
    await win(carol, bob)
    await shot("medals", await slash(carol, "ntt leaderboard"))
    await shot("unranked-stats", await slash(carol, "ntt stats"))
    await shot("fair-by-default", await slash(alice, "ntt challenge", opponent=bob))
    await shot("fair-open", await slash(alice, "ntt open"))
    await shot("paired", await slash(bob, "ntt open"))
