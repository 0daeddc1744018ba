"""What a game adds to the lessons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple, overload

from bot.features.lessons.courses.study import Study
from bot.features.lessons.lesson import Lesson
from bot.text import Message, Text, msg


class Phrases(NamedTuple):
    """The sentences that name a move, and what fills their gaps."""

    advice: Message = msg("Hint: {move}")
    played: Message = msg("You played {move}.")
    answered: Message = msg("They answer {move}.")
    taught: Message = msg("The lesson's move was {move}.")
    gaps: Callable[[Any], Mapping[str, object]] = lambda move: {"move": str(move)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Syllabus(Sequence[Lesson]):
    """A game's course: its lessons in order, and what they need to know of the game."""

    lessons: tuple[Lesson, ...]
    plainest_first: tuple[Lesson, ...]
    """Where several ideas explain a move, the earliest here is quoted."""
    tests: Mapping[Any, Callable[[Study, Any], bool]]
    """Whether a move fits, for each pattern that the lessons name."""
    how_lost: Callable[[Study, Any, Any], Text | None]
    """Takes a losing move and the position after any reply. ``None`` if the end is not in sight."""
    is_small: Callable[[Any], bool] = lambda position: True
    """Whether the solver values every move in a few milliseconds."""
    wins_by_itself: frozenset[Enum] = frozenset()
    """Patterns that need no search, and so are named on boards of any size."""
    draw_will_do: frozenset[Enum] = frozenset()
    """Patterns that ask only for a safe move, so that the learner need not see a distant win."""
    phrases: Phrases = field(default_factory=Phrases)

    def __len__(self) -> int:
        return len(self.lessons)

    @overload
    def __getitem__(self, at: int) -> Lesson: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Lesson]: ...
    def __getitem__(self, at: int | slice) -> Lesson | Sequence[Lesson]:
        return self.lessons[at]


def lost_by_last_chip(study: Study, move: Any, end: Any) -> Text | None:
    """``how_lost`` for the games of chips."""
    rules = study.rules
    if rules.result(end) is None:
        forced = len(left := rules.moves(end)) == 1 and rules.result(rules.play(end, left[0]))
        return msg("You must take the last chip, so you lose.") if forced else None
    if end == study.after(move):
        return msg("You took the last chip, so you lose.")
    return msg("That was the last chip, so they win.")
