"""Hints, reviews and analysis."""

from collections import OrderedDict
from random import Random
from typing import Any

from bot.domain import errors
from bot.domain.analysis import Hint, Review, Solution, Value
from bot.domain.match import Match, Status
from bot.engine import coach
from bot.engine.executor import Executor
from bot.engine.solver import AnySolver
from bot.games.rules import AnyRules, replay
from bot.services.ledger import Ledger
from bot.services.requests import Caller, Ref
from db import history, matches

_REVIEWS_KEPT = 256


class CoachService:
    def __init__(self, ledger: Ledger, executor: Executor, rng: Random) -> None:
        self._ledger = ledger
        self._executor = executor
        self._rng = rng
        self._reviews: OrderedDict[tuple[str, tuple[str, ...], int], Review[Any]] = OrderedDict()

    async def hint(self, caller: Caller, ref: Ref) -> tuple[Match, Hint[Any]]:
        match = await self._ledger.change(caller, ref, lambda m, _: m.hinted(caller.player))
        position, rng = match.position, Random(self._rng.getrandbits(64))
        return match, await self._executor.solve(
            match.rules, position, lambda solver: coach.hint(solver, position, rng)
        )

    async def last_match(self, caller: Caller, game: str) -> Match:
        found = await self._ledger.database.read(
            lambda session: history.recent(session, caller.guild_id, caller.player.id, game, 0, 1)
        )
        if not found:
            raise errors.NothingToReview(game)
        return found[0]

    async def review(self, caller: Caller, ref: Ref) -> tuple[Match, Review[Any]]:
        match = await self._ledger.get(caller, ref)
        if match.status is not Status.FINISHED:
            raise errors.NotFinished
        rules, moves = match.rules, match.played
        key = match.variant, match.moves, match.preset
        if (review := self._reviews.pop(key, None)) is None:  # Each page asks again.
            review = await self._executor.solve(
                rules,
                replay(rules, moves[: match.preset])[-1],
                lambda solver: coach.review(solver, rules, moves, match.preset),
            )
        self._reviews[key] = review
        if len(self._reviews) > _REVIEWS_KEPT:
            self._reviews.popitem(last=False)
        return match, review

    async def analyse(
        self, caller: Caller, rules: AnyRules, position: Any
    ) -> tuple[Solution[Any], dict[Any, Value]]:
        """The position's value, and each move's."""
        mine = await self._ledger.database.read(
            lambda session: matches.unfinished(session, caller.player.id)
        )
        rated = [m for m in mine if m.rated and m.status is Status.LIVE and m.game == rules.game]

        def work(solver: AnySolver) -> tuple[Solution[Any], dict[Any, Value]]:
            wanted = rules.fingerprint(position)
            for match in rated:
                if any(match.rules.fingerprint(seen) == wanted for seen in _within_sight(match)):
                    raise errors.RatedPosition
            return solver.solve(position), solver.score(position)

        return await self._executor.solve(rules, position, work)


def _within_sight(match: Match) -> list[Any]:
    """The match's positions so far, and those one move on, whose values give as much away."""
    rules, now = match.rules, match.position
    return replay(rules, match.played) + [rules.play(now, move) for move in rules.moves(now)]
