"""The games' courses, and a learner's place in one."""

import re
from dataclasses import dataclass

from bot.features.lessons.courses import nim_course, ntt_course, tactix_course
from bot.features.lessons.courses.syllabus import Syllabus
from bot.features.lessons.lesson import Lesson, Step

COURSES: dict[str, Syllabus] = {
    "ntt": ntt_course.COURSE,
    "tactix": tactix_course.COURSE,
    "nim": nim_course.COURSE,
}
SEEDS = 1_000_000
"""A seed is below this."""


LESSONS = {lesson.id: lesson for course in COURSES.values() for lesson in course.lessons}


def lesson_after(lesson: Lesson) -> Lesson | None:
    course = COURSES[lesson.game].lessons
    return next(iter(course[course.index(lesson) + 1 :]), None)


@dataclass(frozen=True, slots=True)
class Place:
    """All that there is to know about a lesson in progress. ``str()`` gives ``parity.3.481``."""

    lesson: Lesson
    number: int = 0
    """Counts from 0 through the steps, and on through the exercises."""
    seed: int = 0
    """Picks the exercise. Start each lesson with a random one."""

    @property
    def step(self) -> Step | None:
        """``None`` at an exercise."""
        steps = self.lesson.steps
        return steps[self.number] if self.number < len(steps) else None

    def __str__(self) -> str:
        return f"{self.lesson.id}.{self.number}.{self.seed}"

    @classmethod
    def read(cls, text: str) -> "Place | None":
        found = re.fullmatch(r"([a-z-]+)\.([0-9])\.([0-9]{1,6})", text)
        if not found or found[1] not in LESSONS or int(found[2]) >= LESSONS[found[1]].length:
            return None
        return cls(LESSONS[found[1]], int(found[2]), int(found[3]))
