"""A ranked place takes ten rated results, one of them lately."""

import csv
import io

from bot.features.matches.requests import Ref
from bot.features.moderation.exports import ExportService
from bot.features.moderation.voiding import VoidService
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Table
from bot.features.servers.service import GuildService
from tests.features.club import ALICE, BOB, CAROL, GUILD, caller

DAVE = caller(4)


async def table(club, season=None):
    """Each player's number, negative if they are not ranked."""
    shown = await club.services[StandingService].leaderboard(ALICE, "nim", Table.RATINGS, season)
    assert [each.rank for each in shown.standings] == list(range(1, len(shown.standings) + 1))
    assert shown.own in shown.standings
    return [each.player.id % 10 * (1 if each.ranked else -1) for each in shown.standings]


async def test_the_ranked_come_first_until_they_are_idle_and_the_export_agrees(club):
    await club.beat(CAROL, DAVE)
    for _ in range(9):
        await club.beat(ALICE, BOB)
    assert await table(club) == [-1, -3, -4, -2]
    await club.beat(ALICE, BOB)
    assert await table(club) == [1, 2, -3, -4]

    club.clock.advance(days=29)
    await club.beat(CAROL, BOB)
    assert (await table(club))[:2] == [1, 2]
    club.clock.advance(days=1)
    *_, file = await club.services[ExportService].export(GUILD, 10**6)
    rows = csv.DictReader(io.StringIO(file.data.decode("utf-8-sig")))
    assert [row["rank"] + row["name"][-1] for row in rows] == ["12", "21", "33", "44"]
    assert await table(club) == [2, -1, -3, -4]

    await club.beat(ALICE, DAVE)
    assert await table(club) == [1, 2, -3, -4]


async def test_a_void_takes_back_what_its_result_earned_and_an_archive_keeps_its_medals(club):
    for _ in range(9):
        await club.beat(ALICE, BOB)
    await club.services[VoidService].void(CAROL, Ref((await club.beat(ALICE, BOB)).id))
    assert await table(club) == [-1, -2]

    await club.beat(ALICE, BOB)
    club.clock.advance(days=31)
    await club.services[VoidService].void(CAROL, Ref((await club.beat(ALICE, BOB)).id))
    assert await table(club) == [-1, -2]

    await club.beat(ALICE, BOB)
    club.clock.advance(days=20)
    await club.beat(CAROL, BOB)
    club.clock.advance(days=20)
    await club.services[GuildService].end_season(GUILD, 1)
    club.clock.advance(days=90)
    assert await table(club, season=1) == [2, -1, -3]
