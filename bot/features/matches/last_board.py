"""The board that a person last used, which is the one that a typed move is meant for."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class LastBoard:
    kind: str
    subject: str
    """Which board of that kind, in a form that only the kind's own feature reads."""
    since: datetime
    """When the person turned to it."""
