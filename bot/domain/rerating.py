"""A season's ratings, worked out afresh from its results."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.domain.match import Match
from bot.domain.players import ERASED
from bot.domain.standings import Rating, rate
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
    ratings: dict[int, Rating]
    """Of everyone who has a result."""
    figures: dict[int, Figures]
    """Of the matches whose figures change."""


def rerate(results: Iterable[RatedResult]) -> Rerated:
    """Erased players cannot be told apart, so each is a newcomer with the rating then shown."""
    rerated = Rerated({}, {})
    for result in sorted(results):
        first, second = (
            Rating.shown_as(shown) if user == ERASED.id else rerated.ratings.get(user, Rating())
            for user, (shown, _) in zip(result.players, result.figures, strict=True)
        )
        after = rate(first, second, result.winner, result.edge)
        rerated.ratings.update(zip(result.players, after, strict=True))
        figures = (first.score, after[0].score), (second.score, after[1].score)
        if figures != result.figures:
            rerated.figures[result.match_id] = figures
    rerated.ratings.pop(ERASED.id, None)
    return rerated
