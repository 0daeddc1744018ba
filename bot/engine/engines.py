"""Where each game's solvers, puzzles and fresh starts are."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.engine.ntt import caveat as ntt
from bot.engine.tactix import caveat as tactix
from bot.games.rules import Seat
from bot.text import Text


@dataclass(frozen=True, slots=True)
class Engine:
    """Packages are named and not imported, because loading a solver is slow."""

    package: str
    """It has the modules ``solver``, ``puzzles`` and ``starts``."""
    with_dice: str = ""
    """The package whose ``solver`` takes the variants with dice, if that is another."""
    caveat: Callable[[Any, Any, Seat], Text | None] = lambda rules, position, seat: None


ENGINES = {
    "ntt": Engine("bot.engine.ntt", caveat=ntt.caveat),
    "tactix": Engine("bot.engine.tactix", "bot.engine.dice", tactix.caveat),
    "nim": Engine("bot.engine.nim", "bot.engine.dice"),
}
