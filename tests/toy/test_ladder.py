"""A game with no opponents of its own gets general ones."""

from bot.features.ladder.service import LadderService
from tests.features.club import ALICE, open_club
from tests.features.ladder.test_climbing import finish


async def test_perfect_play_tops_its_ladder(migrated_url, solvers):
    async with open_club(migrated_url, solvers) as club:
        ladder = club.services[LadderService]
        for _ in range(8):
            await finish(club, await ladder.start(ALICE, "toy"))
        assert (await ladder.climb(ALICE.player, "toy")).topped
