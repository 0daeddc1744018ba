"""What makes a start fair enough to count, and what a chosen seat is worth."""

import math
from random import Random

from bot.games import GAMES
from bot.games.nim import NimRules
from bot.games.rules import AnyRules
from bot.games.shapes import SHAPES
from bot.games.tactix import TactixRules

LEAST_CHIPS = 9
ABORTS_FORGIVEN = 2
"""In 30 days. After that, letting the first move of a rated match time out loses it."""
_ASSUMED_SHARE, _ASSUMED_MATCHES = 0.95, 4


def is_standard(rules: AnyRules) -> bool:
    """Whether nobody can have made the board up to suit themselves."""
    if isinstance(rules, TactixRules):
        pattern = rules.shape.pattern(rules.shape.chips)
        named = "." not in pattern or pattern in SHAPES.values()
        return named and not rules.limit and rules.shape.chips.bit_count() >= LEAST_CHIPS
    if isinstance(rules, NimRules):
        usual = GAMES["nim"].variant({"rules": rules.taking.rule_set.value}, Random(0))
        return bool(rules.start() == usual.start())
    return True


def fair_rules(rules: AnyRules) -> AnyRules:
    """Binary sums settle any piles, so Nim is fair only with dice."""
    if isinstance(rules, NimRules) and not rules.dice:
        return GAMES["nim"].variant({"rules": "dice", "last": rules.taking.last.value}, Random(0))
    return rules


def seat_edge(points: float, played: int) -> float:
    """The log-odds that the seat with the forced win beats an equal player in the other.

    ``points`` are what that seat has scored in a server's recent matches. With none to go by,
    the players are taken to know the solution.
    """
    share = (points + _ASSUMED_SHARE * _ASSUMED_MATCHES) / (played + _ASSUMED_MATCHES)
    return max(0.0, math.log(share / (1 - share)))
