"""The daily post at its longest, and its settings."""


async def tour(world, shot):
    alice, slash = world.alice, world.slash
    role = world.guild.create_role("Puzzlers", mentionable=True)
    options = {"timezone": "kyiv", "puzzle_role": role, "post_puzzles": True}
    await shot("daily-settings", await slash(alice, "ntt-admin settings", **options))
    await world.wait(seconds=5)
    await shot("daily-post", world.history()[-1])

    for boards in ("picture", "text"):
        await world.wait(days=(5 - world.clock().weekday()) % 7 + 1)
        for game in ("ntt", "tactix", "nim"):
            await world.play_out(await world.start(game), level="easy")
        for who in (alice, world.bob, world.carol):
            await world.play_out(await slash(who, "ntt puzzle"), level="hard")
        await slash(alice, "ntt-admin settings", boards=boards)
        await world.wait(days=1)
        await shot(f"daily-digest-{boards}", world.history()[-1])
    await shot("daily-table", await slash(alice, "ntt leaderboard", view="puzzles"))
    solved = await world.play_out(await slash(alice, "ntt puzzle"), level="hard")
    await shot("daily-solved", solved)
