"""A season's ratings, as they would be without one of its results."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.features.ratings.standings import Rating, rate
from bot.games.players import ERASED
from bot.games.rules import Seat

Figures = tuple[tuple[int, int], tuple[int, int]]
"""Each seat's rating before and after."""

_NEWCOMER = Rating()


class RatedResult(NamedTuple):
    """Results sort in the order in which they counted."""

    at: datetime
    match_id: int
    players: tuple[int, int]
    winner: Seat | None
    edge: float
    figures: Figures


class Rerating:
    """Follows a season as it was, and rates again whatever the voided result has reached: its
    players, and then whoever plays somebody that it has reached."""

    def __init__(self, voided_id: int) -> None:
        self._voided_id = voided_id
        self._was: dict[int, Rating] = {}
        self._reached: dict[int, Rating] = {}
        self.figures: dict[int, Figures] = {}
        """Those that have changed, by their matches' ids."""

    @property
    def ratings(self) -> dict[int, Rating | None]:
        """Of everyone whom the result reached, and nobody else. ``None`` if they have no other."""
        return {user: r if any(r.record) else None for user, r in self._reached.items()}

    def follow(self, results: Iterable[RatedResult]) -> None:
        """Takes results in their order, all later than those that it has had."""
        was, reached = self._was, self._reached
        for _, match_id, (one, other), winner, edge, shown in results:
            before = self._before(one, shown[0][0]), self._before(other, shown[1][0])
            first, second = rate(*before, winner, edge)
            errors = _error(first, shown[0][1]), _error(second, shown[1][1])
            was[one], was[other] = _moved(first, errors[0]), _moved(second, errors[1])
            first, second = reached.get(one, before[0]), reached.get(other, before[1])
            if match_id == self._voided_id:
                reached[one], reached[other] = first, second
            elif one in reached or other in reached:
                after = reached[one], reached[other] = tuple(
                    map(_moved, rate(first, second, winner, edge), errors)
                )
                figures = (first.score, after[0].score), (second.score, after[1].score)
                if figures != shown:
                    self.figures[match_id] = figures
            reached.pop(ERASED.id, None)

    def then(self, results: Iterable[RatedResult]) -> "Rerating":
        """A copy that has followed these too, since a transaction may be run twice."""
        later = Rerating(self._voided_id)
        later._was, later._reached = dict(self._was), dict(self._reached)
        later.figures = dict(self.figures)
        later.follow(results)
        return later

    def _before(self, user: int, shown: int) -> Rating:
        """Erased players cannot be told apart, so each is a newcomer with the rating then shown."""
        return Rating.shown_as(shown) if user == ERASED.id else self._was.get(user, _NEWCOMER)


def _error(rating: Rating, shown: int) -> float:
    """What the guess at an erased player has cost, judged by the rating that was really shown."""
    return 0.0 if rating.score == shown else Rating.shown_as(shown).mu - rating.mu


def _moved(rating: Rating, by: float) -> Rating:
    return replace(rating, mu=rating.mu + by) if by else rating
