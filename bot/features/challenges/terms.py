"""What a challenger asks for, and how a server's format fills in the rest."""

from dataclasses import dataclass, replace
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

    def made_fair(self) -> "Terms":
        return replace(self, rules=fair_rules(self.rules), fresh=True, legs=2)

    @property
    def custom(self) -> bool:
        return not (self.fresh or self.drawn or is_standard(self.rules))

    def filled_in_fairly(self, auto: bool) -> "Terms":
        """Where ``auto`` does it unasked, it keeps any typed board, and the plain game for whoever
        asks for the standard start."""
        assert self.typed is not None
        standard = "start" in self.typed and not self.fresh
        if auto and standard:
            return self
        own_board = self.custom or (auto and "board" in self.typed and not self.fresh)
        fair = replace(self, legs=2) if standard or own_board else self.made_fair()
        rules = self.rules if "rules" in self.typed else fair.rules
        return replace(fair, rules=rules, legs=self.legs if "legs" in self.typed else 2)


def usual_terms(game: str) -> Terms:
    """Of a command with no option typed."""
    return Terms(GAMES[game].variant({}, Random(0)), typed=frozenset())
