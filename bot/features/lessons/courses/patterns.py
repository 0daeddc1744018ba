"""Finds the moves that fit a pattern, in any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.features.lessons.courses import nim_patterns, ntt_patterns, tactix_patterns
from bot.features.lessons.courses.study import Study
from bot.features.lessons.lesson import Pattern

_TESTS: dict[str, Mapping[Pattern, Callable[[Study, Any], bool]]] = {
    "ntt": ntt_patterns.TESTS,
    "tactix": tactix_patterns.TESTS,
    "nim": nim_patterns.TESTS,
}


def fits(study: Study, move: Any, pattern: Pattern) -> bool:
    return _TESTS[study.rules.game][pattern](study, move)


def fitting(study: Study, patterns: Sequence[Pattern]) -> list[Any]:
    """The legal moves that fit every one of ``patterns``."""
    return [
        move
        for move in study.rules.moves(study.position)
        if all(fits(study, move, pattern) for pattern in patterns)
    ]
