"""A place in a tournament. Which person holds it is no concern of the rules."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Exit(StrEnum):
    """Why an entrant is withdrawn."""

    LEFT = "left"
    NO_SHOWS = "no-shows"
    REMOVED = "removed"
    """Banned or erased while it ran."""
    BANNED = "banned"
    """After its end, and only until the ban is lifted."""


@dataclass(frozen=True, slots=True)
class Entrant:
    number: int
    """From 1, in order of joining. Pairings hold this, so they outlast an erased person."""
    rating: float
    seed: int = 0
    """From 1 for the highest rating, and 0 before the start. Late joiners follow the rest."""
    first_round: int = 1
    withdrawn: Exit | None = None
    moved: bool = False
    """Has made a move in one of its matches."""
    ready_at: datetime | None = None
    """When they joined an arena or came back to it. ``None`` once they have tapped Pause."""
    skips: frozenset[int] = frozenset()
    """The rounds of a league that they sit out."""

    @property
    def removed(self) -> bool:
        return self.withdrawn in (Exit.REMOVED, Exit.BANNED)
