"""Where each game's solvers, puzzles and fresh starts are, and where Hard may not be exact."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.games.ntt import NttPosition, NttRules
from bot.games.rules import AnyRules, Seat
from bot.games.tactix import TactixPosition, TactixRules
from bot.text import Text, msg

LATE_IN_NTT = 10
"""Numbers placed on 4×4."""
SMALL_CHIPS = 20
"""Plain Python solves so many in a few hundredths of a second."""
MEDIUM_CHIPS = 25
"""The kernel solves so many as quickly."""


@dataclass(frozen=True, slots=True)
class Engine:
    """Packages are named and not imported, because loading a solver is slow."""

    package: str
    """It has the modules ``solver``, ``puzzles`` and ``starts``."""
    with_dice: str = ""
    """The package whose ``solver`` takes the variants with dice, if that is another."""
    caveat: Callable[[Any, Any, Seat], Text | None] = lambda rules, position, seat: None
    is_large: Callable[[Any], bool] = lambda position: False
    """Whether Hard needs compiled code for a position. Easy and Medium never do."""
    is_late: Callable[[Any], bool] = lambda position: False
    """Whether that code, once loaded, answers within milliseconds."""


def _ntt_caveat(rules: NttRules, position: NttPosition, seat: Seat) -> Text | None:
    # The book holds only Even's strategy, and the search needs four numbers to finish in time.
    if rules.size == 4 and seat is Seat.FIRST and position.placed < 4:
        # Translators: Odd is a player, and Hard the computer's strongest level.
        return msg("As Odd, Hard is exact once 4 numbers are placed")
    return None


def _tactix_caveat(rules: TactixRules, position: TactixPosition, seat: Seat) -> Text | None:
    # Games 2 and 3 have no book, and only a table of up to 25 chips always fits in memory.
    if rules.taking.factor and position.chips.bit_count() > 25:
        # Translators: Hard is the computer's strongest level.
        return msg("Under these rules Hard may not be exact above 25 chips")
    return None


ENGINES = {
    "ntt": Engine(
        "bot.engine.ntt",
        caveat=_ntt_caveat,
        is_large=lambda position: len(position.cells) > 9,
        is_late=lambda position: position.placed >= LATE_IN_NTT,
    ),
    "tactix": Engine(
        "bot.engine.tactix",
        "bot.engine.dice",
        _tactix_caveat,
        is_large=lambda position: position.chips.bit_count() > SMALL_CHIPS,
        is_late=lambda position: position.chips.bit_count() <= MEDIUM_CHIPS,
    ),
    "nim": Engine("bot.engine.nim", "bot.engine.dice"),
}


def caveat(rules: AnyRules, position: Any, seat: Seat) -> Text | None:
    """A short note with no full stop, if Hard in ``seat`` may miss the best move from here.

    Asking loads no solver, so a screen may do it.
    """
    return ENGINES[rules.game].caveat(rules, position, seat)
