"""Names the lesson behind a move, so that hints and reviews teach in the course's words."""

from typing import Any

from bot.engine.solver import AnySolver
from bot.features.lessons.courses.catalogue import COURSES
from bot.features.lessons.courses.patterns import fits
from bot.features.lessons.courses.study import Study
from bot.features.lessons.lesson import Lesson
from bot.games.rules import AnyRules


def idea_of(solver: AnySolver, rules: AnyRules, position: Any, move: Any) -> Lesson | None:
    """The lesson whose idea explains a legal move. A move that is not proved right has none."""
    course, study = COURSES[rules.game], Study(solver, rules, position)
    small = course.is_small(position)
    if small and move not in study.right:
        return None
    for lesson in course.plainest_first:
        for pattern in lesson.explains:
            if (small or pattern in course.wins_by_itself) and fits(study, move, pattern):
                return lesson
    return None
