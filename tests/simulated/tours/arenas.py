"""An arena from its card to its podium, and a league."""

from tests.simulated.tournaments import boards, with_players


async def tour(world, shot):
    alice, channel = world.alice, world.bot.get_channel(world.channel.id)
    # The page cannot open a thread.
    await channel.set_permissions(channel.guild.default_role, create_public_threads=False)
    card = await with_players(world, 4, format="arena", game="nim", piles="1 1", name="Lunch Arena")
    await shot("arena-open", card)
    await world.click(alice, card, "Start")
    for _ in range(3):
        await world.wait(seconds=10)
        played = await boards(world)
        for board in played:
            await world.play_out(board)
    await shot("arena-waiting", await world.click(alice, played[0], "Next board"))
    await world.wait(seconds=20)
    await shot("arena-finished-board", played[0])
    await shot("arena-board", (await boards(world))[0])
    await shot("arena-card", card)
    await shot("arena-paused", await world.click(alice, card, "Pause"))

    card = await with_players(world, 4, every="1 week", name="Winter League")
    await world.click(alice, card, "Start")
    await world.wait(seconds=10)
    await shot("league-card", card)
    await shot("league-skip", await world.click(alice, card, "Skip round"))
