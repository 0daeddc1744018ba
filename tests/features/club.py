"""The services on a real database, with a fake clock and no Discord."""

from contextlib import asynccontextmanager
from random import Random

from bot.config import Settings
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.terms import Terms
from bot.features.matches.boards import BoardService
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.service import MatchService
from bot.features.matches.venue import Venue
from bot.games import GAMES
from bot.games.players import Human
from bot.games.rules import Seat
from bot.wiring import open_services
from db.shards import Shard
from tests.clock import FakeClock

GUILD = 1_100_000_000_000_000_000
ONLY_SHARD = Shard(0, 1)


def caller(number, guild_id=GUILD):
    """With ids as large as Discord's."""
    return Caller(
        Human(1_200_000_000_000_000_000 + number, f"Player {number}"), Venue.server(guild_id, 55)
    )


ALICE, BOB, CAROL = caller(1), caller(2), caller(3)


@asynccontextmanager
async def open_club(url, solvers, clock=None):
    limits = {"rated_per_day": 1000, "live_matches": 1000}
    clock = clock or FakeClock()
    services = await open_services(
        Settings(database={"url": url}, limits=limits), clock, Random(1), solvers
    )
    try:
        yield Club(services, clock)
    finally:
        await services.close()


class Club:
    def __init__(self, services, clock):
        self.services, self.clock = services, clock

    def terms(self, game="nim", clock=None, rated=True, **options):
        """Any board counts as drawn at random, so that a tiny one is rated."""
        return Terms(
            GAMES[game].variant(options, Random(0)), Seat.FIRST, "x", clock, rated, drawn=True
        )

    async def start(self, first=ALICE, second=BOB, **terms):
        offer = await self.services[ChallengeService].start(
            first, second.player, self.terms(**terms)
        )
        return await self.show(
            await self.services[ChallengeService].accept(second, Ref(offer.match.id))
        )

    async def show(self, match):
        """As the answer to a tap would. No clock runs before that."""
        await self.services[BoardService].shown(match)
        return match

    async def play(self, match, *moves):
        for move in moves:
            mover = Caller(match.players[match.turn], match.venue)
            match = await self.services[MatchService].play(mover, Ref.to(match), move)
            await self.show(match)
        return match

    async def beat(self, winner, loser):
        return await self.play(await self.start(loser, winner, piles="1 1"), "a:1", "b:1")

    async def run_out(self, match, shard=ONLY_SHARD):
        """Lets its deadline do what it may, and returns the match."""
        await self.services[ClockService].run_out([match.id], shard)
        return await self.reload(match)

    async def due(self, *kinds):
        """The outbox's rows of those kinds that are due."""
        await self.services.outbox.flush()
        rows = await self.services.outbox.due(ONLY_SHARD, 1000, (), ())
        return [row for row in rows if row.kind in kinds]

    async def reload(self, match):
        return await self.services[MatchService].get(caller(1, match.guild_id), Ref(match.id))
