"""Finds the moves that fit a pattern, in any game."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from bot.features.lessons.courses.catalogue import COURSES
from bot.features.lessons.courses.study import Study


def fits(study: Study, move: Any, pattern: Enum) -> bool:
    return COURSES[study.rules.game].tests[pattern](study, move)


def fitting(study: Study, patterns: Sequence[Enum]) -> list[Any]:
    """The legal moves that fit every one of ``patterns``."""
    return [
        move
        for move in study.rules.moves(study.position)
        if all(fits(study, move, pattern) for pattern in patterns)
    ]
