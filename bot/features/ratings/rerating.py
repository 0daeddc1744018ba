"""A season's ratings, as they would be without one of its results."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from bot.features.matches.match import Match
from bot.features.ratings.standings import Rating, rate
from bot.games.players import ERASED
from bot.games.rules import Seat

Figures = tuple[tuple[int, int], tuple[int, int]]
"""Each seat's rating before and after."""


class RatedResult(NamedTuple):
    """Results sort in the order in which they counted."""

    at: datetime
    match_id: int
    players: tuple[int, ...]
    winner: Seat | None
    edge: float
    figures: Figures

    @classmethod
    def of(cls, match: Match) -> "RatedResult":
        assert match.result is not None and match.ratings is not None
        players = tuple(person.id for person in match.people)
        winner = match.result.winner
        return cls(match.changed_at, match.id, players, winner, match.edge, match.ratings)


@dataclass(frozen=True, slots=True)
class Rerated:
    ratings: dict[int, Rating | None]
    """Of everyone whom the result reached, and nobody else. ``None`` if they have no other."""
    figures: dict[int, Figures]
    """Of the matches that it reached."""


def rerate(results: Iterable[RatedResult], voided_id: int) -> Rerated:
    """Follows the season twice, as it was and without that result.

    The result reaches its players, and then whoever plays somebody that it has reached.
    """
    was: dict[int, Rating] = {}
    reached: dict[int, Rating] = {}
    figures: dict[int, Figures] = {}
    for result in sorted(results):
        users = result.players
        # Erased players cannot be told apart, so each is a newcomer with the rating then shown.
        before = [
            Rating.shown_as(shown) if user == ERASED.id else was.get(user, Rating())
            for user, (shown, _) in zip(users, result.figures, strict=True)
        ]
        first, second = (reached.get(u, rating) for u, rating in zip(users, before, strict=True))
        after = rate(before[0], before[1], result.winner, result.edge)
        errors = [_error(after[seat], result.figures[seat][1]) for seat in Seat]
        was.update((users[seat], _moved(after[seat], errors[seat])) for seat in Seat)
        if result.match_id == voided_id:
            reached.update(zip(users, (first, second), strict=True))
        elif not reached.keys().isdisjoint(users):
            one, other = map(_moved, rate(first, second, result.winner, result.edge), errors)
            reached.update(zip(users, (one, other), strict=True))
            figures[result.match_id] = (first.score, one.score), (second.score, other.score)
        reached.pop(ERASED.id, None)
    return Rerated({u: r if any(r.record) else None for u, r in reached.items()}, figures)


def _error(rating: Rating, shown: int) -> float:
    """What the guess at an erased player has cost, judged by the rating that was really shown."""
    return 0.0 if rating.score == shown else Rating.shown_as(shown).mu - rating.mu


def _moved(rating: Rating, by: float) -> Rating:
    return replace(rating, mu=rating.mu + by)
