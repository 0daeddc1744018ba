import asyncio
from datetime import timedelta

from bot.features.puzzles.daily_posts import DAILY_POST, DailyPostService
from bot.features.servers.service import GuildService
from tests.features.club import GUILD, open_club


async def test_the_days_post_is_owed_once_whoever_asks(club, database_url, solvers):
    services = club.services

    async def owed():
        return await services.database.read(
            lambda session: services.outbox.owed(session, DAILY_POST, [GUILD])
        )

    await services[GuildService].set(GUILD, puzzle_channel_id=GUILD + 9)
    async with open_club(database_url, solvers) as other:
        both = services[DailyPostService], other.services[DailyPostService]
        (due,) = set(await asyncio.gather(*(each.owe(GUILD) for each in both * 2)))
        assert timedelta() < due - services.now() <= timedelta(days=1)
        (row,) = await owed()
        services.outbox.settle(row)
        await services.outbox.flush()
        assert [await each.owe(GUILD) for each in both] == [due, due]
    assert await owed() == []
