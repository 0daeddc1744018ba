"""What a lesson is made of. The courses in ``bot.features.lessons.courses`` hold only these values.

Moves are written in their game's notation, with spaces between them. A pattern is something that
a move does; each course has an enum of them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import Any

from bot.games.analysis import Value
from bot.games.rules import Seat
from bot.text import Message

EXERCISES = 3
"""How many right answers to generated exercises end a lesson."""


@dataclass(frozen=True, slots=True)
class Worth:
    """After ``moves`` from the step's position, best play gives the learner ``value``."""

    moves: str
    value: Value


@dataclass(frozen=True, slots=True)
class Needs:
    """After the moves ``after``, the line through ``cells`` lacks only ``number``."""

    cells: str
    number: int
    holder: Seat | None
    """Who could still place that number; nobody, if the line is dead."""
    after: str = ""


@dataclass(frozen=True, slots=True)
class Chips:
    """After the moves ``after``, the piles or groups have these sizes, in any order."""

    sizes: tuple[int, ...]
    after: str = ""


@dataclass(frozen=True, slots=True)
class Splits:
    """A pile of ``chips`` splits into ``parts``, in the way that the step's rules call for."""

    chips: int
    parts: tuple[int, ...]


Claim = Worth | Needs | Chips | Splits


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    words: Message
    variant: str
    preset: str = ""
    answers: str
    """Every move that fits all of ``find``. Any other move that is as good is accepted too."""
    find: tuple[Enum, ...]
    found: Message
    """Said after a right move, and true of each of ``answers``."""
    claims: tuple[Claim, ...] = ()
    """What ``words`` and ``found`` assert, beyond ``find``."""
    worked: bool = False
    """Whether the solver's table or sum is shown after a right move."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercises:
    """Positions from ``source`` in which some move fits ``find``, and each that does is right."""

    words: Message
    source: Callable[[Random], Any]
    """Draws a ``Setup``."""
    find: tuple[Enum, ...]
    only_way: bool = True
    """Whether to pass over positions in which some other move is right as well."""
    worked: bool = True
    """As in a step. It is off where the working rests on a later lesson."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    id: str
    """Stored with people's progress and in posted buttons, so it never changes."""
    title: Message
    idea: Message
    """Hints and reviews quote it, so it stands without the steps."""
    explains: tuple[Enum, ...]
    """The idea is the reason for a right move that fits any of these."""
    steps: tuple[Step, ...]
    exercises: Exercises

    @property
    def game(self) -> str:
        return self.steps[0].variant.partition(":")[0]

    @property
    def length(self) -> int:
        """Its steps and exercises together."""
        return len(self.steps) + EXERCISES
