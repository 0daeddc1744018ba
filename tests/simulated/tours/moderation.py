"""Reports, bans, voided results, exports and blocks."""

from tests.simulated import match_id


async def tour(world, shot):
    alice, bob, carol, slash = world.alice, world.bob, world.carol, world.slash

    for game in ("ntt", "nim"):
        for first, second in ((bob, carol), (alice, carol), (bob, alice)):
            board = await world.play_out(await world.start(game, first, second), level="medium")
    await shot("report", await slash(alice, "ntt-admin report", player=bob))
    question = await slash(alice, "ntt-admin void", match=match_id(board))
    await shot("void-question", question)
    await shot("void", await world.click(alice, question, "Void"))
    await world.wait(seconds=1)
    await shot("voided-board", board)
    await shot("export", await slash(alice, "ntt-admin export"))
    await world.start(first=bob, second=carol)
    question = await slash(alice, "ntt-admin ban", player=bob)
    await shot("ban-question", question)
    await shot("ban", await world.click(alice, question, "Ban"))
    await shot("remove", await slash(alice, "ntt-admin remove", player=carol))
    await shot("block", await slash(alice, "preferences block", player=carol))
    await shot("blocked", await slash(alice, "preferences show"))
