"""Slash command options that several games share, and what their values mean."""

from collections.abc import Callable
from typing import Literal, TypeVar

from discord import app_commands

from bot.domain.clock import Clock
from bot.games.rules import Seat

T = TypeVar("T")

Difficulty = Literal["easy", "medium", "hard"]
ClockName = Literal["1 minute", "5 minutes", "1 hour", "1 day"]
RuleSetName = Literal["game-1", "game-2", "game-3", "classic"]
LastName = Literal["wins", "loses"]
SeatName = Literal["first", "second", "random"]
MatchId = app_commands.Range[int, 1, 10**15 - 1]
Limit = app_commands.Range[int, 1, 999]

_DESCRIPTIONS = {
    "opponent": "Who to play",
    "difficulty": "Easy and Medium make human mistakes; Hard plays the best move that it can prove",
    "clock": "The time for each move (default: the server's)",
    "rated": "Whether the result changes your ratings (default: yes)",
    "side": "Which side you take (default: drawn by lot)",
    "last": "Whether whoever takes the last chip wins or loses (default: wins)",
    "limit": "In games 2 and 3, the most that the mover may take (default: it is the opening)",
    "match": "Which match, if you have several",
}


def describe(*shared: str, **own: str) -> Callable[[T], T]:
    """``app_commands.describe``, with the usual words for the options named in ``shared``."""
    return app_commands.describe(**{name: _DESCRIPTIONS[name] for name in shared}, **own)


def seat_named(side: str) -> Seat | None:
    seats = {"first": Seat.FIRST, "odd": Seat.FIRST, "second": Seat.SECOND, "even": Seat.SECOND}
    return seats.get(side)


def clock_named(clock: ClockName | None) -> Clock | None:
    return Clock(clock) if clock else None
