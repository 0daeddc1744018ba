"""The exact ratings behind a rated result, from which a void can rate it again."""

from dataclasses import replace
from typing import NamedTuple

from bot.features.ratings.standings import Rating, rate
from bot.games.rules import Seat

Pair = tuple[Rating, Rating]


class Skills(NamedTuple):
    """Stored with the match as six numbers: each seat's mu and sigma, and then the two errors."""

    before: Pair
    errors: tuple[float, float] = 0, 0
    """Added to each mu afterwards. Only where an upgrade had to guess at an erased player."""

    @classmethod
    def read(cls, stored: str) -> "Skills":
        mu, sigma, other_mu, other_sigma, error, other_error = map(float, stored.split())
        return cls((Rating(mu, sigma), Rating(other_mu, other_sigma)), (error, other_error))

    def __str__(self) -> str:
        first, second = self.before
        return " ".join(map(str, (first.mu, first.sigma, second.mu, second.sigma, *self.errors)))

    def after(self, winner: Seat | None, edge: float) -> Pair:
        first, second = (
            replace(rating, mu=rating.mu + error) if error else rating
            for rating, error in zip(rate(*self.before, winner, edge), self.errors, strict=True)
        )
        return first, second
