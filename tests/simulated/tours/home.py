"""The welcome and ``/play``, with what they lead to; then in German and in prose."""

from tests.simulated.menus import choose


async def tour(world, shot):
    alice, bob, slash, click = world.alice, world.bob, world.slash, world.click
    await shot("door-newcomer", await slash(bob, "play"), bob)
    door = await slash(alice, "play")
    settings = await choose(alice, door, "settings")
    welcome = await click(alice, settings, "Post the welcome here")
    await shot("welcome", welcome)
    await alice.select(settings, ["clock"])
    await shot("door-settings", settings)
    await shot("door-preferences", await choose(alice, door, "preferences"))
    formats = await choose(alice, door, "tournament")
    await shot("door-formats", formats)
    await alice.select(formats, ["swiss"])
    await shot("door-first-board", await click(bob, welcome, "Play now"), bob)
    await shot("door-meanwhile", await click(alice, door, "Find opponent"))
    await world.start("nim")
    await slash(bob, "tactix challenge", opponent=alice)
    await shot("door-watch", await click(alice, door, "Watch"))
    await click(alice, door, "Back", "TacTix")
    await shot("door-busy", door)
    await slash(alice, "preferences set", language="Deutsch")
    await shot("door-de", await slash(alice, "play"))
    await slash(alice, "preferences set", language="automatic", boards="prose")
    await shot("door-prose", await slash(alice, "play"))
