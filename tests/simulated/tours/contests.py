"""The three default boards, fresh starts, two legs and half-made moves."""


async def tour(world, shot):
    alice, bob, slash, click = world.alice, world.bob, world.slash, world.click
    openings = {"ntt": ("b1=1", "a1=2"), "tactix": ("a1-c1", "b3-b4"), "nim": ("c:3", "a:1")}
    for game, opening in openings.items():
        board = await slash(alice, f"{game} challenge", opponent=bob)
        await world.play(await click(bob, board, "Accept"), *opening)
        await shot(f"default-{game}", board)
        await world.play_out(board)
    await shot("default-computer", await slash(alice, "ntt ai", difficulty="hard"))
    await shot(
        "rules", await click(bob, await slash(alice, "tactix ai", difficulty="easy"), "Rules"), bob
    )
    six = await world.start("tactix", board="6x6", rules="classic", rated=False)
    await shot("six-by-six", await click(alice, six, "Row 2"))
    await shot("four-by-four", await click(alice, await world.start(size=4, rated=False), "a4"))

    await shot("fair-rematch", await click(alice, board, "Fair rematch"))
    first = await click(bob, board, "Fair rematch")
    await shot("first-leg", first)
    await shot("first-leg-over", await world.play_out(first))
    await shot("series-over", await world.play_out(world.history()[-1]))
    await shot("series-history", await slash(alice, "nim history"))
