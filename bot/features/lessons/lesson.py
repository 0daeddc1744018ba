"""What a lesson is made of. The courses in ``bot.features.lessons.courses`` hold only these values.

Moves are written in their game's notation, with spaces between them. What a step's words assert
is proved from ``tests/features/lessons/proofs.py``, so change the two together.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.features.lessons.courses.study import Pattern, Setup
from bot.text import Message

EXERCISES = 3
"""How many right answers to generated exercises end a lesson."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    words: Message
    variant: str
    preset: str = ""
    answers: str
    """Every move that does what ``words`` ask. Any other move that is as good is accepted too."""
    found: Message
    """Said after a right move, and true of each of ``answers``."""
    draw_will_do: bool = False
    """Whether it asks only for a safe move, so that the learner need not see a distant win."""
    worked: bool = False
    """Whether the solver's table or sum is shown after a right move."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercises:
    """Positions from ``source`` in which some move fits ``find``, and each that does is right."""

    words: Message
    source: Callable[[Random], Setup]
    find: tuple[Pattern, ...]
    draw_will_do: bool = False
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
    explains: tuple[Pattern, ...]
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
