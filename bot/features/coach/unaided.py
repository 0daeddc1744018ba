"""What the coach must know of the kinds of match that set a position to be solved."""

from typing import ClassVar

from bot.features.matches.match import Match
from bot.text import Text


class Unaided:
    """A second base of each such ``Kind``. The solver's help with one is asked about and marked."""

    drawn: ClassVar[bool] = False
    """The bot drew its start, and plays only moves that keep the win. So nobody can steer it to a
    position of another match, and its review goes on with the solution."""

    def hint_costs(self, match: Match) -> bool:
        """Whether even its own Hint button asks first."""
        return False

    def cost_of_help(self, match: Match) -> Text:
        """A sentence of that question."""
        raise NotImplementedError


def is_drawn(match: Match) -> bool:
    return isinstance(match.kind, Unaided) and match.kind.drawn
