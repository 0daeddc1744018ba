from dataclasses import replace

import pytest
from sqlalchemy import update

from bot.features.matches.venue import Venue
from bot.features.puzzles.results import StreakService
from bot.features.puzzles.service import PuzzleService
from bot.features.puzzles.streak import Streak, Week
from bot.features.ratings.service import StandingService
from bot.games.analysis import Puzzle
from db.schema import matches
from tests.features.club import ALICE, BOB
from tests.features.puzzles.playing import move, solve


@pytest.fixture(autouse=True)
def small_dailies(monkeypatch):
    puzzle = Puzzle("nim:classic:wins:1,2")
    monkeypatch.setattr("bot.features.puzzles.service.daily_puzzle", lambda *_: puzzle)


async def daily(club, who=ALICE):
    return await club.services[PuzzleService].daily(who, "nim")


async def streak_after(club, wrong_tries=0, who=ALICE):
    solved = await solve(club, await daily(club, who), wrong_tries)
    return (await club.services[StreakService].streak(solved)).run


async def test_a_third_wrong_try_costs_the_day(club):
    runs = []
    for wrong_tries in (0, 2, 3, 0):
        runs.append(await streak_after(club, wrong_tries))
        club.clock.advance(days=1)
    assert runs == [1, 2, 2, 1]


async def test_wrong_tries_cannot_be_spent_elsewhere(club):
    await daily(club)
    elsewhere = await daily(club, replace(ALICE, venue=Venue.direct(7)))
    for _ in range(3):
        elsewhere = await move(club, elsewhere, wins=False)
    assert await streak_after(club) == 0


async def test_a_day_that_was_earned_with_13_wrong_tries_stays(club):
    await streak_after(club)
    await club.services.database.write(lambda s: s.change(update(matches).values(slips="0 " * 13)))
    club.clock.advance(days=1)
    assert await streak_after(club) == 2


async def test_a_newcomer_can_lead_the_week(club):
    async def listed(table):
        shown = await club.services[StandingService].leaderboard(ALICE, "nim", table)
        return [(each.player, each.entry.solved) for each in shown.standings]

    club.clock.advance(days=5 - club.clock().weekday())
    for _ in ("Saturday", "Sunday"):
        await streak_after(club)
        club.clock.advance(days=1)
    assert await listed(Week.table) == []
    await streak_after(club, who=BOB)
    await streak_after(club, wrong_tries=1)
    assert await listed(Week.table) == [(BOB.player, 1), (ALICE.player, 1)]
    assert await listed(Streak.table) == [(ALICE.player, 3), (BOB.player, 1)]


async def test_todays_puzzle_waits_until_it_is_finished(club):
    waits = club.services[PuzzleService].waits
    assert await waits(ALICE, "nim")
    puzzle = await daily(club)
    assert await waits(ALICE, "nim")
    await solve(club, puzzle)
    assert not await waits(ALICE, "nim")
