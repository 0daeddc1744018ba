"""The computer's moves."""

import asyncio
from random import Random

from bot.engine.turns import Asker
from bot.features.matches import store as matches
from bot.features.matches.match import Match
from bot.features.matches.saving import MatchStore
from bot.services import Service, Services
from db.session import Session


class ComputerService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._searches: dict[tuple[int, tuple[str, ...]], asyncio.Task[str]] = {}

    def think(self, match: Match) -> asyncio.Task[str]:
        """Its move, not yet played. There is one search for each turn, however many ask."""
        key = match.id, match.moves
        if key not in self._searches:
            self._searches[key] = asyncio.create_task(self._search(match))
        return self._searches[key]

    async def play(self, seen: Match, move: str) -> Match | None:
        """``None`` if the match has gone another way while the computer thought."""

        async def job(session: Session) -> Match | None:
            match = await matches.load(session, seen.id, to_change=True)
            if not match or not match.computer_to_move or match.moves != seen.moves:
                return None
            played = match.play(match.player(match.turn), move, self._now())
            return await self._store.save(session, match, played, answered=True)

        self._searches.pop((seen.id, seen.moves), None)
        return await self._database.write(job, brief=True)

    async def _search(self, match: Match) -> str:
        assert match.computer is not None
        position, level = match.position, match.computer.level
        rng = Random(self._rng.getrandbits(64))
        asker = Asker(match.people[0].id if match.people else None, match.guild_id)
        try:
            move = await self._executor.solve(
                match.rules,
                position,
                lambda solver: match.kind.choose(solver, match.rules, position, level, rng),
                level,
                move_for=asker,
            )
        except BaseException:
            self._searches.pop((match.id, match.moves), None)  # So that it is tried again.
            raise
        return str(move)
