"""The steps that tests of tournaments take."""

from types import SimpleNamespace

import discord

from bot.features.matches.service import MatchService
from bot.features.tournaments import store
from tests.simulated import internals

NAMES = [
    "Dmytro",
    "Emma",
    "Farid",
    "Grace",
    "Hiro",
    "Ines",
    "Jonas",
    "Kateryna",
    "Liam",
    "Maximiliana",
    "Noor",
    "Olu",
    "Priya",
]


async def create(world, game="ntt", format="swiss", **options):
    world.users_text.append(options.get("name", ""))
    return await world.slash(world.alice, "tournament create", game=game, format=format, **options)


async def with_players(world, count, **options):
    """The card, once Alice, Bob and others have joined."""
    poster = await create(world, **options)
    for number in range(count - len(world.people)):
        world.add_member(NAMES[number % len(NAMES)])
    for member in list(world.people.values())[:count]:
        await world.click(member, poster, "Join")
    return poster


async def stored_event(world, number=1):
    return await world.services.database.read(lambda session: store.load(session, number))


async def boards(world):
    """Those that are posted and being played, in threads or not."""
    live = await world.services[MatchService].unfinished_in_guild(world.guild.id)
    posted = [match for match in live if match.message_id]
    places = [SimpleNamespace(channel_id=m.venue.channel_id, id=m.message_id) for m in posted]
    return [internals.live(world.env, place) for place in places]


async def play_round(world, number=1):
    """Plays the series that are paired by now, and lets what follows be shown."""
    await world.wait(seconds=5)
    paired = (await stored_event(world, number)).series.values()
    for _ in range(100):
        for board in await boards(world):
            if (await world.stored(board)).series_id in paired:
                await world.play_out(board)
        left = await world.services[MatchService].unfinished_in_guild(world.guild.id)
        if not any(match.series_id in paired for match in left):
            break
        await world.wait(seconds=5)
    await world.wait(seconds=5)


async def run_to_the_end(world, number=1):
    for _ in range(20):
        await play_round(world, number)
        if (await stored_event(world, number)).stage.is_over:
            return
    raise AssertionError("The tournament did not end.")


async def role_manager(world):
    """With a plain role below theirs and the bot's."""
    allowed = discord.Permissions(manage_guild=True, manage_roles=True)
    manager = world.add_member("Mia", roles=[world.guild.create_role("Top", permissions=allowed)])
    role = world.guild.create_role("Champion", permissions=discord.Permissions.none())
    await world.env.settle()
    return manager, role
