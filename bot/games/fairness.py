"""What makes a start fair enough to count, and what a chosen seat is worth."""

import math

from bot.games import GAMES
from bot.games.rules import AnyRules, Seat

ABORTS_FORGIVEN = 2
"""In 30 days. After that, letting the first move of a rated match time out loses it."""


def is_standard(rules: AnyRules) -> bool:
    return GAMES[rules.game].is_standard(rules)


def fair_rules(rules: AnyRules) -> AnyRules:
    return GAMES[rules.game].fair_rules(rules)


def seat_edge(game: str, favoured: Seat) -> float:
    """The log-odds that the first seat beats an equal player, if ``favoured`` has a forced win."""
    share = GAMES[game].winning_seat_scores
    return math.log(share / (1 - share)) * (1 if favoured is Seat.FIRST else -1)
