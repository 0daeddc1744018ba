"""Hints, reviews and analysis."""

from dataclasses import dataclass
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
_Findings = tuple[Review[Any], Hint[Any] | None]


@dataclass(frozen=True, slots=True)
class Reviewed:
    match: Match
    review: Review[Any]
    missed: Hint[Any] | None
    """The win that was there for the player to move, when the match stopped short of its end."""


class CoachService:
    def __init__(self, ledger: Ledger, executor: Executor, rng: Random) -> None:
        self._ledger = ledger
        self._executor = executor
        self._rng = rng
        self._reviews: dict[tuple[str, tuple[str, ...], int], _Findings] = {}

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

    async def review(self, caller: Caller, ref: Ref) -> Reviewed:
        match = await self._ledger.get(caller, ref)
        if match.status is not Status.FINISHED:
            raise errors.NotFinished
        rules, moves, end = match.rules, match.played, match.position

        def work(solver: AnySolver) -> _Findings:
            review = coach.review(solver, rules, moves, match.preset)
            movers_win = Value.LOSS if match.turn else Value.WIN
            stopped_short = review.values[-1] is movers_win and not rules.result(end)
            missed = coach.hint(solver, end, Random(0)) if stopped_short else None
            return review, missed if missed and missed.value is Value.WIN else None

        key = match.variant, match.moves, match.preset
        if (findings := self._reviews.pop(key, None)) is None:  # Each page asks again.
            start = replay(rules, moves[: match.preset])[-1]
            findings = await self._executor.solve(rules, start, work)
        self._reviews[key] = findings
        if len(self._reviews) > _REVIEWS_KEPT:
            del self._reviews[next(iter(self._reviews))]
        return Reviewed(match, *findings)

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
