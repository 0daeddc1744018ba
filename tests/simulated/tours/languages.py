"""The main screens in German, Ukrainian and Japanese."""

from bot.text import catalogues, msg


async def tour(world, shot):
    for code in ("de", "uk", "ja"):
        await _screens(world, shot, code)
        await world.wait(minutes=1)


async def _screens(world, shot, code):
    alice, bob, slash = world.alice, world.bob, world.slash
    say, name = catalogues.language(code), catalogues.own_name(code)
    for member in (alice, bob):
        await slash(member, "preferences set", language=name)
    await shot(f"{code}-settings", await slash(alice, "ntt-admin settings", language=name))
    await shot(f"{code}-help", await slash(alice, "ntt help"))
    board = await slash(alice, "ntt challenge", opponent=bob, side="odd")
    await shot(f"{code}-challenge", board)
    await world.click(bob, board, say(msg("Accept")))
    for member, cell, number in ((alice, "b2", 5), (bob, "a1", 2)):
        board = await slash(member, "ntt move", cell=cell, number=number)
    await shot(f"{code}-match", board)
    board = await slash(alice, "ntt move", cell="b1", number=1)
    board = await slash(bob, "ntt move", cell="c3", number=8)
    await shot(f"{code}-won", board)
    await shot(f"{code}-review", await slash(alice, "ntt review"))
    await shot(f"{code}-door", await slash(alice, "play"))
    await shot(f"{code}-leaderboard", await slash(alice, "ntt leaderboard"))
    board = await slash(alice, "nim ai", difficulty="hard", rules="dice", side="second")
    await shot(f"{code}-computer", board)
    question = await slash(alice, "nim resign")
    await world.click(alice, question, say(msg("Resign")))
    await shot(f"{code}-history", await slash(alice, "nim history"))
