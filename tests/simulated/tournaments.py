"""The steps that tests of tournaments take."""

from types import SimpleNamespace

from bot.features.matches.service import MatchService
from bot.features.tournaments import store as tournaments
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
    card = await create(world, **options)
    for number in range(count - len(world.people)):
        world.add_member(NAMES[number % len(NAMES)])
    for member in list(world.people.values())[:count]:
        await world.click(member, card, "Join")
    return card


async def stored_event(world, number=1):
    return await world.services.database.read(lambda session: tournaments.load(session, number))


async def boards(world):
    """Those that are posted and being played, in threads or not."""
    live = await world.services[MatchService].unfinished_in_guild(world.guild.id)
    posted = [match for match in live if match.message_id]
    places = [SimpleNamespace(channel_id=m.venue.channel_id, id=m.message_id) for m in posted]
    return [internals.live(world.env, place) for place in places]


async def play_round(world):
    """Plays all that is paired, and lets the sweeper take the next step."""
    await world.wait(seconds=5)
    for _ in range(100):
        for board in await boards(world):
            await world.play_out(board)
        if not await world.services[MatchService].unfinished_in_guild(world.guild.id):
            break
        await world.wait(seconds=5)
    await world.wait(seconds=5)


async def run_to_the_end(world, number=1):
    for _ in range(20):
        await play_round(world)
        if (await stored_event(world, number)).stage.is_over:
            return
    raise AssertionError("The tournament did not end.")
