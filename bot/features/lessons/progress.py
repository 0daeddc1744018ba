"""How far a person has come in a game's course."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Progress:
    """In one lesson."""

    lesson: str
    place: str | None
    """Where it goes on; ``None`` once it has been played to its end."""
    passed: bool
    """Stays true when the lesson is taken again."""
    changed_at: datetime
