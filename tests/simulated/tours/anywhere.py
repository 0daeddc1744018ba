"""The challenge from the menu on a person's name."""


async def tour(world, shot):
    asked = await world.alice.context_menu(world.channel, "Challenge", world.bob)
    await shot("which-game", asked.response)
