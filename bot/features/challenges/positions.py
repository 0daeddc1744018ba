"""Matches against the computer from a position that the player chose. They never count."""

from bot.features.challenges.kinds import FromPosition
from bot.features.challenges.service import ChallengeService
from bot.features.coach.guard import Guard
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller, new_match
from bot.features.matches.setups import Setup
from bot.games.players import Computer
from bot.games.rules import Seat
from bot.services import Service, Services


class PositionService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._challenges = services[ChallengeService]
        self._guard = services[Guard]

    async def draft(self, caller: Caller, setup: Setup, opponent: Computer, seat: Seat) -> Match:
        await self._guard.admit(caller, setup.rules, [setup.position])
        return new_match(
            caller,
            opponent,
            seat,
            self._now(),
            variant=setup.variant,
            kind=FromPosition(),
            first_mark=setup.first_mark,
        ).from_start(setup.variant, setup.moves)

    async def play(self, caller: Caller, setup: Setup, opponent: Computer, seat: Seat) -> Match:
        draft = await self.draft(caller, setup, opponent, seat)
        started = await self._database.write(
            lambda session: self._challenges.add(session, caller, draft)
        )
        return started.match
