"""What the front door shows of the other features, and the welcome that a new server is owed."""

from dataclasses import dataclass

from bot.features.ladder.rules import Climb
from bot.features.ladder.service import LadderService
from bot.features.matches import store as matches
from bot.features.matches.match import Match, Status
from bot.features.matches.overview import OverviewService, waits_for
from bot.features.matches.requests import Caller
from bot.features.puzzles.service import PuzzleService
from bot.features.servers.service import GuildService
from bot.outbox import Row
from bot.services import Service, Services
from db.session import Session

WELCOME = "welcome"
_MOST_WATCHED = 200


@dataclass(frozen=True, slots=True)
class Door:
    game: str
    waiting: list[Match]
    """The turns and the challenges that wait for the caller in any game, the most urgent first."""
    puzzle_waits: bool
    climb: Climb


class HomeService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._overview = services[OverviewService]
        self._puzzles = services[PuzzleService]
        self._ladder = services[LadderService]
        services[GuildService].on_join.append(self._owe_welcome)

    async def door(self, caller: Caller, game: str) -> Door:
        own = await self._overview.unfinished(caller)
        return Door(
            game,
            [match for match in own if waits_for(match, caller.player)],
            await self._puzzles.waits(caller, game),
            await self._ladder.climb(caller.player, game),
        )

    async def under_way(self, guild_id: int) -> list[Match]:
        """A server's newest open challenges, then its matches between people, then the others."""
        found = await self._database.read(
            lambda session: matches.unfinished_in_guild(session, guild_id, _MOST_WATCHED)
        )
        listed = (m for m in found if m.status is Status.LIVE or None in m.players)
        return sorted(listed, key=lambda m: (m.status is Status.LIVE, len(m.people) < 2))

    async def _owe_welcome(self, session: Session, guild_id: int) -> None:
        await self._outbox.add(session, [Row(WELCOME, str(guild_id), guild_id, 0, self._now())])
