"""Where Hard may not be exact. Asking loads no solver, so a screen may do it."""

from typing import Any

from bot.games.ntt import NttRules
from bot.games.rules import AnyRules, Seat
from bot.games.tactix import TactixRules
from bot.text import Text, msg


def caveat(rules: AnyRules, position: Any, seat: Seat) -> Text | None:
    """A short note with no full stop, if Hard in ``seat`` may miss the best move from here."""
    # The book holds only Even's strategy, and the search needs four numbers to finish in time.
    if (
        isinstance(rules, NttRules)
        and rules.size == 4
        and seat is Seat.FIRST
        and position.placed < 4
    ):
        # Translators: Odd is a player, and Hard the computer's strongest level.
        return msg("As Odd, Hard is exact once 4 numbers are placed")
    # Games 2 and 3 have no book, and only a table of up to 25 chips always fits in memory.
    if isinstance(rules, TactixRules) and rules.taking.factor and position.chips.bit_count() > 25:
        # Translators: Hard is the computer's strongest level.
        return msg("Under these rules Hard may not be exact above 25 chips")
    return None
