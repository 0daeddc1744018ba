"""The kinds of match: what each allows, and the state that only it has."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from bot.games.players import Level


class Kind(StrEnum):
    MATCH = "match"
    RETRY = "retry"
    """Another go at a position from a review."""
    CROWD = "crowd"
    """A channel against the computer."""
    PUZZLE = "puzzle"
    POSITION = "position"
    """From a position that the player chose."""
    PROBLEM = "problem"
    """An attempt at a posted problem. Unlike in a puzzle, a wrong move is played."""


@dataclass(frozen=True, slots=True)
class Policy:
    private: bool = False
    """Only its player sees it. So it has no live board in a channel, no rematch and no replay,
    is in no history, and takes up none of the player's room."""
    counts: bool = False
    """Its result may reach the ratings, or the table against the computer."""
    undo: bool = True
    """Taking a move back is offered, and is help. In a puzzle every move played keeps the win."""


POLICIES = {
    Kind.MATCH: Policy(counts=True),
    Kind.RETRY: Policy(),
    Kind.POSITION: Policy(),
    Kind.PROBLEM: Policy(private=True),
    Kind.CROWD: Policy(undo=False),
    Kind.PUZZLE: Policy(private=True, undo=False),
}
PUBLIC_KINDS = tuple(kind for kind, policy in POLICIES.items() if not policy.private)


@dataclass(frozen=True, slots=True)
class Attempt:
    """One person's go at a puzzle, in which a move is played only if it keeps the win."""

    day: date | None = None
    """Of a daily puzzle."""
    late: bool = False
    """It was begun after that day."""
    level: Level | None = None
    """Of a practice puzzle."""
    slips: tuple[int, ...] = ()
    """For each wrong try, how many moves stood on the board."""
