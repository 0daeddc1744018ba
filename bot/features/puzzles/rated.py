"""Rated puzzles, and the rating that they move."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from bot.features.matches.match import Match
from bot.features.puzzles.attempt import Attempt
from bot.features.ratings.standings import Entry
from bot.text import Text, msg

REMEMBERED = 500
"""No puzzle comes again within so many."""
PROVISIONAL_PUZZLES = 10
KNOWN_AFTER = 30
"""Until then a rating is being learnt, and puzzles are chosen for what they say about it."""
_WARM_UP = 5


@dataclass(frozen=True)
class PuzzleRating(Entry):
    table = "puzzle-rating"
    seasonal = False

    rating: int = 1500
    played: int = 0
    solved: int = 0

    @property
    def suited(self) -> int:
        """The rating of the puzzle to set next. At 100 less, nearly two in three are solved, but an
        even chance says more about the player."""
        return self.rating - (30 if _WARM_UP <= self.played < KNOWN_AFTER else 100)

    def after(self, difficulty: int, solved: bool) -> "PuzzleRating":
        """Elo's rule, in steps that shrink as the rating becomes known."""
        expected = 1 / (1 + 10 ** ((difficulty - self.rating) / 400))
        step = max(20, 600 / (self.played + 10))
        change = max(1, round(step * abs(solved - expected)))
        rating = self.rating + (change if solved else -change)
        return PuzzleRating(rating, self.played + 1, self.solved + solved)

    @property
    def score(self) -> int:
        return self.rating

    def figures(self) -> dict[str, int]:
        return {"rating": self.rating, "solved": self.solved}


@dataclass(frozen=True)
class RatedAttempt(Attempt):
    name = "rated-puzzle"

    difficulty: int = 0
    """The puzzle's rating."""
    before: int = 0
    after: int | None = None
    """The player's rating, once the puzzle is won or lost."""

    @classmethod
    def read(cls, row: Mapping[str, Any]) -> Self:
        return replace(super().read(row), **json.loads(row["puzzle_state"]))

    @property
    def state(self) -> dict[str, Any]:
        return {"difficulty": self.difficulty, "before": self.before, "after": self.after}

    def columns(self) -> dict[str, Any]:
        return super().columns() | {"puzzle_state": json.dumps(self.state)}

    def hint_costs(self, match: Match) -> bool:
        return self.after is None

    def cost_of_help(self, match: Match) -> Text:
        if self.after is None:
            return msg("This gives away your rated puzzle, which will count as lost.")
        return super().cost_of_help(match)


def is_undecided(match: Match) -> bool:
    """Whether it is a rated puzzle that has not yet moved its player's rating."""
    return isinstance(match.kind, RatedAttempt) and match.kind.after is None
