"""Where Hard may not be exact."""

from bot.games.ntt import NttPosition, NttRules
from bot.games.rules import Seat
from bot.text import Text, msg


def caveat(rules: NttRules, position: NttPosition, seat: Seat) -> Text | None:
    # The book holds only Even's strategy, and the search needs four numbers to finish in time.
    if rules.size == 4 and seat is Seat.FIRST and position.placed < 4:
        # Translators: Odd is a player, and Hard the computer's strongest level.
        return msg("As Odd, Hard is exact once 4 numbers are placed")
    return None
