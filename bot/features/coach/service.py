"""Hints, reviews and analysis."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from cachetools import LRUCache

from bot.engine import coach
from bot.engine.defence import WeakDefence, best_line, weakest_defence
from bot.engine.solver import AnySolver
from bot.features.coach.guard import Guard
from bot.features.coach.unaided import is_drawn
from bot.features.matches import errors
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.features.ratings import history
from bot.games.analysis import Hint, Review, Solution, Value
from bot.games.rules import AnyRules, Seat, replay
from bot.services import Service, Services

_REVIEWS_KEPT = 256
_ANALYSES_KEPT = 256


@dataclass(frozen=True, slots=True)
class Reviewed:
    match: Match
    """If its start was drawn and it was given up, its moves go on with the solution."""
    review: Review[Any]
    missed: Hint[Any] | None
    """The win that was there for the player to move, when the match stopped short of its end."""
    weakest: WeakDefence | None
    """Where one seat was lost throughout."""
    solution_from: int | None
    """How many moves stood on the board when it was given up."""


class Analysed(NamedTuple):
    solution: Solution[Any]
    values: dict[Any, Value]


def _review(solver: AnySolver, match: Match) -> Reviewed:
    rules, end, solution_from = match.rules, match.position, None
    missed = None
    if not rules.result(end) and is_drawn(match):
        solution_from = len(match.moves)
        line = list(best_line(solver, rules, end))
        if end.turn is match.host:
            missed = Hint(line[0], Value.WIN, solver.explain(end, line[0]))
        match = replace(match, moves=(*match.moves, *map(str, line)))
    review = coach.review(solver, rules, match.played, match.preset, match.rolls)
    movers_win = Value.LOSS if match.turn else Value.WIN
    if review.values[-1] is movers_win and not rules.result(match.position):
        hint = coach.hint(solver, end, Random(0))
        missed = hint if hint.value is Value.WIN else None
    weakest = None
    if not is_drawn(match) and set(review.values) in ({Value.WIN}, {Value.LOSS}):
        positions = replay(rules, match.played)[match.preset :]
        loser = Seat(review.values[0] is Value.WIN)
        weakest = weakest_defence(solver, rules, positions, match.played[match.preset :], loser)
    return Reviewed(match, review, missed, weakest, solution_from)


class CoachService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._guard = services[Guard]
        self._store = services[MatchStore]
        self._reviews: LRUCache[Match, Reviewed] = LRUCache(_REVIEWS_KEPT)
        self._analyses: LRUCache[Hashable, Analysed] = LRUCache(_ANALYSES_KEPT)

    async def hint(self, caller: Caller, ref: Ref, sure: bool = False) -> tuple[Match, Hint[Any]]:
        """Like the others, it raises ``CountsAsHelp`` unless the caller is ``sure``."""
        seen = await self._store.get(caller, ref)
        rules, position, rng = seen.rules, seen.position, Random(self._rng.getrandbits(64))
        seen.hinted(caller.player)  # Its refusals come before any question.
        async with self._guard.advising(caller, rules, position, sure, seen):
            found = await self._executor.solve(
                rules,
                position,
                lambda solver: coach.hint(solver, position, rng),
                key=("hint", rules.key, position),
            )
            hinted = await self._store.change(
                caller, Ref.to(seen), lambda match, _: match.hinted(caller.player)
            )
        return hinted, found

    async def last_match(self, caller: Caller, game: str) -> Match:
        found = await self._database.read(
            lambda session: history.recent(session, caller.venue, caller.player.id, game, 0, 1)
        )
        if not found:
            raise errors.NothingToReview(game)
        return found[0]

    async def review(self, caller: Caller, ref: Ref, sure: bool = False) -> Reviewed:
        match = await self._store.get(caller, ref)
        match.require_finished()
        if match.next_leg_id:
            second = await self._store.get(caller, Ref(match.next_leg_id))
            if not second.outcome:
                raise errors.SeriesUnderWay
        async with self._guard.reviewing(caller, match, sure):
            if (reviewed := self._reviews.get(match)) is None:  # Each page asks again.
                start = match.position_after(match.preset)
                reviewed = self._reviews[match] = await self._executor.solve(
                    match.rules, start, lambda s: _review(s, match), key=("review", match)
                )
        return reviewed

    async def analyse(
        self, caller: Caller, rules: AnyRules, position: Any, sure: bool = False
    ) -> Analysed:
        def work(solver: AnySolver) -> Analysed:
            return Analysed(solver.solve(position), solver.score(position))

        key = "analysis", rules.key, position
        async with self._guard.advising(caller, rules, position, sure):
            if (found := self._analyses.get(key)) is None:
                found = await self._executor.solve(rules, position, work, key=key)
                self._analyses[key] = found
        return found
