"""What a game adds to the lessons."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.features.lessons.courses.study import Pattern, Study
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
class Syllabus:
    """A game's course: its lessons in order, and what they need to know of the game."""

    lessons: tuple[Lesson, ...]
    plainest_first: tuple[Lesson, ...]
    """Where several ideas explain a move, the earliest here is quoted."""
    how_lost: Callable[[Study, Any, Any], Text | None]
    """Takes a losing move and the position after any reply. ``None`` if the end is not in sight."""
    is_small: Callable[[Any], bool] = lambda position: True
    """Whether the solver values every move in a few milliseconds."""
    wins_by_itself: frozenset[Pattern] = frozenset()
    """Patterns that need no search, and so are named on boards of any size."""
    phrases: Phrases = field(default_factory=Phrases)


def lost_by_last_chip(study: Study, move: Any, end: Any) -> Text | None:
    """``how_lost`` for the games of chips."""
    rules = study.rules
    if rules.result(end) is None:
        forced = len(left := rules.moves(end)) == 1 and rules.result(rules.play(end, left[0]))
        return msg("You must take the last chip, so you lose.") if forced else None
    if end == study.after(move):
        return msg("You took the last chip, so you lose.")
    return msg("That was the last chip, so they win.")
