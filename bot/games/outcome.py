"""How a match ended."""

from dataclasses import dataclass
from enum import StrEnum

from bot.games.rules import Seat


class Reason(StrEnum):
    PLAYED_OUT = "played-out"
    RESIGNED = "resigned"
    TIMED_OUT = "timed-out"
    ABORTED = "aborted"
    """Given up, or timed out, before both had moved."""
    ABANDONED = "abandoned"
    """A match against the computer that lay idle."""
    UNSHOWN = "unshown"
    """The bot could not show its board."""
    ENDED = "ended"
    """By a moderator."""
    VOIDED = "voided"
    """A moderator cancelled its result."""
    STOPPED = "stopped"
    """A crowd's match, by whoever started it."""
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"

    @property
    def decides(self) -> bool:
        """Whether the match counts as a win, a draw or a loss."""
        return self in (Reason.PLAYED_OUT, Reason.RESIGNED, Reason.TIMED_OUT)


@dataclass(frozen=True, slots=True)
class Outcome:
    """With no winner, a match is drawn if its reason decides, and void otherwise."""

    reason: Reason
    winner: Seat | None = None


def points(score: float) -> str:
    """Such as 2½, which reads the same in every language."""
    whole, quarters = divmod(round(score * 4), 4)
    return f"{whole if whole or not quarters else ''}{('', '¼', '½', '¾')[quarters]}"
