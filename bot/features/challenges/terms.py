"""What a challenger asks for, and how a server's format fills in the rest."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from bot.features.matches.clocks.rules import Clock
from bot.features.matches.match import Match
from bot.games import GAMES
from bot.games.fairness import fair_rules, is_standard
from bot.games.rules import AnyRules, Seat


@dataclass(frozen=True, slots=True)
class Terms:
    rules: AnyRules
    seat: Seat | None = None
    """The caller's; ``None`` draws it by lot."""
    mark: str = "x"
    """The caller's."""
    clock: Clock | None = None
    """``None`` takes the server's default."""
    rated: bool = True
    fresh: bool = False
    legs: int = 1
    drawn: bool = False
    """The board was drawn at random, so nobody made it up."""
    swaps: Match | None = None
    """The match whose sides these terms swap, so that the seat is not the caller's choice."""
    typed: frozenset[str] | None = None
    """Which of "board", "rules", "start" and "legs" the challenger chose. The server's format
    fills in the others. ``None`` leaves it nothing."""
    auto: bool = False
    """For ``Match.auto_format``."""

    def made_fair(self) -> "Terms":
        return replace(self, rules=fair_rules(self.rules), fresh=True, legs=2)

    @property
    def custom(self) -> bool:
        return not (self.fresh or self.drawn or is_standard(self.rules))

    def in_format(self, fair: bool | None, outgrown: bool) -> "Terms":
        """Under a server's setting, where ``None`` is auto: fair if the challenger has
        ``outgrown`` the standard start."""
        typed, auto = self.typed, fair is None
        if typed is None or not self.rated or fair is False:
            return self
        standard = "start" in typed and not self.fresh
        if auto and (standard or not outgrown):
            return replace(
                self, auto=not typed and self.rules == usual_terms(self.rules.game).rules
            )
        own_board = self.custom or (auto and "board" in typed and not self.fresh)
        made = self if standard or own_board else self.made_fair()
        made = replace(
            made,
            rules=self.rules if "rules" in typed else made.rules,
            legs=self.legs if "legs" in typed else 2,
        )
        return replace(made, auto=auto and made != self)


@cache
def usual_terms(game: str) -> Terms:
    """Of a command with no option typed."""
    return Terms(GAMES[game].variant({}, Random(0)), typed=frozenset())
