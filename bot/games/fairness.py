"""What makes a start fair enough to count, and what a chosen seat is worth."""

import math
from random import Random

from bot.games import GAMES
from bot.games.nim import NimRules
from bot.games.rules import AnyRules, Seat
from bot.games.shapes import SHAPES
from bot.games.tactix import TactixRules

LEAST_CHIPS = 9
ABORTS_FORGIVEN = 2
"""In 30 days. After that, letting the first move of a rated match time out loses it."""
_WINNING_SEAT_SCORES = {"ntt": 0.7, "tactix": 0.999, "nim": 0.99}
"""Between equals. The wins of TacTix and Nim fit in a sentence, so players are taken to know them.
The figures are fixed, so that no result bears on the rating of anyone who had no part in it."""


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


def seat_edge(game: str, favoured: Seat) -> float:
    """The log-odds that the first seat beats an equal player, if ``favoured`` has a forced win."""
    share = _WINNING_SEAT_SCORES[game]
    return math.log(share / (1 - share)) * (1 if favoured is Seat.FIRST else -1)
