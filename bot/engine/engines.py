"""Where each game's solvers, puzzles and fresh starts are."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.engine.ntt import caveat as ntt
from bot.engine.tactix import caveat as tactix
from bot.games.rules import Seat
from bot.text import Text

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


ENGINES = {
    "ntt": Engine(
        "bot.engine.ntt",
        caveat=ntt.caveat,
        is_large=lambda position: len(position.cells) > 9,
        is_late=lambda position: position.placed >= LATE_IN_NTT,
    ),
    "tactix": Engine(
        "bot.engine.tactix",
        "bot.engine.dice",
        tactix.caveat,
        is_large=lambda position: position.chips.bit_count() > SMALL_CHIPS,
        is_late=lambda position: position.chips.bit_count() <= MEDIUM_CHIPS,
    ),
    "nim": Engine("bot.engine.nim", "bot.engine.dice"),
}
