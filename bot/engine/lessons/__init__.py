"""The ``learn`` courses. ``task``, ``judge`` and ``idea_of`` ask a solver, so run them in the
executor."""

from bot.engine.lessons.courses import COURSES, LESSONS, SEEDS, Place, lesson_after
from bot.engine.lessons.ideas import idea_of
from bot.engine.lessons.tutor import Judgement, Task, judge, task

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
