"""Where Hard may not be exact."""

from bot.games.rules import Seat
from bot.games.tactix import TactixPosition, TactixRules
from bot.text import Text, msg


def caveat(rules: TactixRules, position: TactixPosition, seat: Seat) -> Text | None:
    # Games 2 and 3 have no book, and only a table of up to 25 chips always fits in memory.
    if rules.taking.factor and position.chips.bit_count() > 25:
        # Translators: Hard is the computer's strongest level.
        return msg("Under these rules Hard may not be exact above 25 chips")
    return None
