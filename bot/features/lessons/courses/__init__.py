"""The ``learn`` courses. ``task``, ``judge`` and ``idea_of`` ask a solver, so run them in the
executor."""

from bot.features.lessons.courses.catalogue import COURSES, LESSONS, SEEDS, Place, lesson_after
from bot.features.lessons.courses.ideas import idea_of
from bot.features.lessons.courses.tutor import Judgement, Task, judge, task

__all__ = [
    "COURSES",
    "LESSONS",
    "SEEDS",
    "Judgement",
    "Place",
    "Task",
    "idea_of",
    "judge",
    "lesson_after",
    "task",
]
