import pytest
import pytest_asyncio

from tests.loopback import Discord
from tests.process.room import PATIENCE, HurriedBot, Room, complaints


@pytest.fixture
async def discord():
    async with Discord(answer_within=PATIENCE) as discord:
        yield discord
        assert discord.violations == []


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    async with Discord(answer_within=PATIENCE) as discord, HurriedBot(discord, folder) as bot:
        yield discord, bot


@pytest_asyncio.fixture(loop_scope="module")
async def room(shared):
    """On the module's one bot. Afterwards, every interaction was answered and nothing logged."""
    discord, bot = shared
    if not bot.running:
        await bot.start()
    for record in (discord.violations, discord.tokens, discord.refusals, discord.requests):
        record.clear()
    logged = len(bot.log)
    yield Room(discord, bot)
    discord.faults.clear()
    discord.line.clear()
    discord.gateway.restore()
    assert [i for i in discord.interactions if not (i.faulted or await i.answered())] == []
    if bot.running:
        await bot.until_served()  # Or its last requests would count as the next test's.
    assert discord.violations == []
    assert not complaints(bot.log[logged:]), bot.log[logged:]
