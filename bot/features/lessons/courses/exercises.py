"""Makes a lesson's exercises: draws positions until one turns on the lesson's idea."""

from enum import Enum
from random import Random

from bot.engine.solvers import Solvers
from bot.features.lessons.courses.catalogue import COURSES
from bot.features.lessons.courses.patterns import fits, fitting
from bot.features.lessons.courses.study import Setup, Study
from bot.features.lessons.lesson import (
    Exercises,
    Lesson,
)
from bot.games.rules import replay


def study_of(solvers: Solvers, setup: Setup, find: tuple[Enum, ...]) -> Study:
    rules = setup.rules
    draw_will_do = not COURSES[rules.game].draw_will_do.isdisjoint(find)
    return Study(solvers.solver(rules), rules, replay(rules, setup.moves)[-1], draw_will_do)


def generate(solvers: Solvers, lesson: Lesson, seed: int) -> Setup:
    """The same seed always gives the same exercise."""
    exercises, rng = lesson.exercises, Random(f"{lesson.id}:{seed}")
    while True:
        setup: Setup = exercises.source(rng)
        if _teaches(study_of(solvers, setup, exercises.find), exercises):
            return setup


def _teaches(study: Study, exercises: Exercises) -> bool:
    """The idea finds only right moves, and a blind guess is wrong at least half the time."""
    right = study.right
    if not 0 < 2 * len(right) <= len(study.values):
        return False
    enough = all if exercises.only_way else any
    if not enough(all(fits(study, move, each) for each in exercises.find) for move in right):
        return False
    return set(fitting(study, exercises.find)) <= set(right)
