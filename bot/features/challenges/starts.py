"""Finds fresh starts, and what a chosen seat is worth on a standard one."""

from collections.abc import Iterable
from functools import partial
from random import Random

from bot.engine.engines import caveat
from bot.engine.executor import Lane
from bot.engine.starts import Start, fresh_start, winnable_start
from bot.features.ratings import earlier
from bot.games.analysis import Value
from bot.games.fairness import seat_edge
from bot.games.players import Human
from bot.games.rules import AnyRules, Seat
from bot.services import Service

_NOT_AGAIN_WITHIN = 40
"""Of a player's fresh matches in one game."""


class StartService(Service):
    async def fresh(self, rules: AnyRules, people: Iterable[Human]) -> Start:
        avoid, rng = await self._recent(rules, people), Random(self._rng.getrandbits(64))
        find = partial(fresh_start, self._executor.solvers, rules, rng, avoid)
        return await self._executor.run(Lane.SHALLOW, find)

    async def winnable(self, rules: AnyRules, seat: Seat, person: Human) -> Start:
        avoid, rng = await self._recent(rules, [person]), Random(self._rng.getrandbits(64))
        find = partial(winnable_start, self._executor.solvers, rules, seat, rng, avoid)
        return (await self._executor.run(Lane.SHALLOW, find))[0]

    async def edge(self, rules: AnyRules, chosen: Seat) -> float:
        """For ``Match.edge``. A board that is too large to solve counts as won by who chose."""
        if rules.dice:
            return 0.0
        start = rules.start()
        if caveat(rules, start, Seat.SECOND) is None:
            value = await self._executor.value(rules, start)
            if (value if chosen is start.turn else value.opposite) in (Value.DRAW, Value.LOSS):
                return 0.0
        return seat_edge(rules.game, chosen)

    async def _recent(self, rules: AnyRules, people: Iterable[Human]) -> set[Start]:
        recent = set()
        for person in people:
            find = partial(
                earlier.fresh_starts, user_id=person.id, game=rules.game, limit=_NOT_AGAIN_WITHIN
            )
            recent |= {Start(*start) for start in await self._database.read(find)}
        return recent
