"""Names the lesson behind a move, so that hints and reviews teach in the course's words."""

from typing import Any

from bot.engine.solver import AnySolver
from bot.features.lessons.courses import nim_course, ntt_course, tactix_course
from bot.features.lessons.courses.patterns import fits
from bot.features.lessons.courses.study import Study
from bot.features.lessons.lesson import Lesson, Pattern
from bot.games.ntt import NttPosition
from bot.games.rules import AnyRules
from bot.games.tactix import TactixPosition

_PLAINEST_FIRST = {
    "ntt": ntt_course.PLAINEST_FIRST,
    "tactix": tactix_course.PLAINEST_FIRST,
    "nim": nim_course.PLAINEST_FIRST,
}
_WINS_BY_ITSELF = {
    Pattern.DOUBLE_THREAT,
    Pattern.EVEN_LONE_CHIPS,
    Pattern.ODD_LONE_CHIPS,
    Pattern.MIRRORS,
    Pattern.TWIN_GROUPS,
}
"""These need no search, so they are named on boards of any size."""
_MOST_CHIPS = 20
_MOST_EMPTY_CELLS = 9


def idea_of(solver: AnySolver, rules: AnyRules, position: Any, move: Any) -> Lesson | None:
    """The lesson whose idea explains a legal move. A move that is not proved right has none."""
    study = Study(solver, rules, position)
    small = _is_small(position)
    if small and move not in study.right:
        return None
    for lesson in _PLAINEST_FIRST[rules.game]:
        for pattern in lesson.explains:
            if (small or pattern in _WINS_BY_ITSELF) and fits(study, move, pattern):
                return lesson
    return None


def _is_small(position: Any) -> bool:
    """Whether the solver values every move in a few milliseconds."""
    if isinstance(position, NttPosition):
        return position.cells.count(0) <= _MOST_EMPTY_CELLS
    if isinstance(position, TactixPosition):
        return position.chips.bit_count() <= _MOST_CHIPS
    return True
