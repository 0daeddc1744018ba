"""Results that were rated before they kept the exact ratings behind them."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.features.matches.requests import Ref
from bot.features.moderation.voiding import VoidService
from bot.features.privacy.service import PrivacyService
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Table
from tests.features.club import ALICE, caller, open_club

AS_IT_WAS = """
DROP INDEX matches_rated; DROP INDEX matches_crowds; ALTER TABLE matches DROP COLUMN skills;
UPDATE nttbot_version SET version_num = '0017'
"""


async def after_a_void(path, solvers, erased, upgraded):
    rng, people = Random(2), [caller(n) for n in range(1, 6)]
    async with open_club(path, solvers) as club:
        played = []
        for _ in range(30):
            club.clock.advance(seconds=1)
            played.append(await club.beat(*rng.sample(people, 2)))
        if erased:
            await club.services[PrivacyService].erase(people[-1].player)
    if upgraded:
        with closing(sqlite3.connect(path)) as file:
            file.executescript(AS_IT_WAS)
    async with open_club(path, solvers) as club:
        await club.services[VoidService].void(ALICE, Ref(played[20].id))
        table = await club.services[StandingService].leaderboard(ALICE, "nim", Table.RATINGS)
    return {standing.player: standing.entry.mu * 24 for standing in table.standings}


@pytest.mark.parametrize(("erased", "points"), [(False, 1e-9), (True, 3)])
async def test_a_void_after_the_upgrade_gives_the_same_ratings(tmp_path, solvers, erased, points):
    exact = await after_a_void(str(tmp_path / "new"), solvers, erased, upgraded=False)
    found = await after_a_void(str(tmp_path / "old"), solvers, erased, upgraded=True)
    assert len(found) == 5 - erased and found == pytest.approx(exact, abs=points)
