"""Sets a lesson's tasks and judges the answers. It keeps nothing: the ``Place`` says it all.

Everything here asks a solver, so run it in the executor.
"""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from bot.engine.solver import AnySolver
from bot.engine.solvers import Solvers
from bot.features.lessons.courses.catalogue import COURSES, SEEDS, Place
from bot.features.lessons.courses.study import Setup, Study
from bot.features.lessons.lesson import EXERCISES, Exercises, Lesson, Step
from bot.games import rules_for
from bot.games.analysis import Value
from bot.games.players import Level
from bot.games.rules import AnyRules, replay
from bot.text import Text, msg, sentences


@dataclass(frozen=True, slots=True)
class Task:
    heading: Text
    """Such as "Step 2 of 3"."""
    words: Text
    rules: AnyRules
    moves: tuple[Any, ...]
    """The preset moves, from ``rules.start()`` to ``position``."""
    position: Any
    answer: Any
    """A right move that shows the idea, for a learner who is stuck."""


@dataclass(frozen=True, slots=True)
class Judgement:
    right: bool
    words: Text
    working: Text
    """A table or a sum for a fixed-width font. Mostly empty."""
    reply: Any
    """What the opponent plays after a move that throws the result away, if the match goes on."""
    rules: AnyRules
    moves: tuple[Any, ...]
    """The preset moves, the learner's and the reply, which lead to ``position``."""
    position: Any
    next: Place | None
    """The same step again or a new exercise after a wrong move. ``None`` ends the lesson."""


def task(solvers: Solvers, place: Place) -> Task:
    setup, study, taught = _open(solvers, place)
    steps = len(place.lesson.steps)
    if place.step:
        heading = msg("Step {number} of {total}", number=place.number + 1, total=steps)
    else:
        number = place.number - steps + 1
        heading = msg("Exercise {number} of {total}", number=number, total=EXERCISES)
    words = (place.step or place.lesson.exercises).words
    return Task(heading, words, setup.rules, setup.moves, study.position, taught[0])


def judge(solvers: Solvers, place: Place, move: Any) -> Judgement:
    """Raises ``IllegalMove``, as the rules do."""
    setup, study, taught = _open(solvers, place)
    rules, position, moves = setup.rules, study.after(move), (*setup.moves, move)
    goes_on = not rules.result(position)
    too_slow = move in study.right and goes_on and bool(rules.result(study.after(taught[0])))
    right, reply = move in study.right and not too_slow, None
    if goes_on and move not in study.right:
        reply = study.solver.choose(position, Level.HARD, Random(0))
        position, moves = rules.play(position, reply), (*moves, reply)

    phrases = COURSES[rules.game].phrases
    lessons_move = phrases.taught(**phrases.gaps(taught[0]))
    words: Text
    working: Text = ""
    if not right:
        slow = msg("That does not win yet, and there is a move that wins at once.")
        outcome = slow if too_slow else _outcome(study, move, position)
        words = sentences(
            None if reply is None else phrases.answered(**phrases.gaps(reply)), outcome
        )
        if not place.step:
            words = sentences(words, lessons_move)
    elif move not in taught:
        later = msg("That wins too in the end, if you keep playing well.")
        words = sentences(later if goes_on else msg("That wins too."), lessons_move)
    elif place.step:
        words = place.step.found
        if place.step.worked:
            working = study.solver.explain(study.position, move).working
    else:
        reason = study.solver.explain(study.position, move)
        words = sentences(msg("Right!"), reason.text)
        working = reason.working if place.lesson.exercises.worked else ""
    following = _following(solvers, place, setup, right)
    return Judgement(right, words, working, reply, rules, moves, position, following)


def idea_of(solver: AnySolver, rules: AnyRules, position: Any, move: Any) -> Lesson | None:
    """The lesson whose idea explains a legal move, so that hints and reviews teach in the course's
    words. A move that is not proved right has none."""
    course, study = COURSES[rules.game], Study(solver, rules, position)
    small = course.is_small(position)
    if small and move not in study.right:
        return None
    for lesson in course.plainest_first:
        for fits in lesson.explains:
            if (small or fits in course.wins_by_itself) and fits(study, move):
                return lesson
    return None


def _open(solvers: Solvers, place: Place) -> tuple[Setup, Study, list[Any]]:
    """The position at ``place``, and the moves that show the lesson's idea in it."""
    if step := place.step:
        rules = rules_for(step.variant)
        setup = Setup(rules, tuple(map(rules.read_move, step.preset.split())))
        answers = list(map(rules.read_move, step.answers.split()))
        return setup, _study(solvers, setup, step), answers
    setup, study = _exercise(solvers, place)
    return setup, study, study.fitting(place.lesson.exercises.find)


def _study(solvers: Solvers, setup: Setup, asked: Step | Exercises) -> Study:
    rules = setup.rules
    return Study(solvers.solver(rules), rules, replay(rules, setup.moves)[-1], asked.draw_will_do)


def _exercise(solvers: Solvers, place: Place) -> tuple[Setup, Study]:
    """Draws positions until one turns on the lesson's idea. The same seed gives the same one."""
    exercises, rng = place.lesson.exercises, Random(f"{place.lesson.id}:{place.seed}")
    while True:
        setup = exercises.source(rng)
        study = _study(solvers, setup, exercises)
        if _teaches(study, exercises):
            return setup, study


def _teaches(study: Study, exercises: Exercises) -> bool:
    """The idea finds only right moves, and a blind guess is wrong at least half the time."""
    right = study.right
    if not 0 < 2 * len(right) <= len(study.values):
        return False
    enough = all if exercises.only_way else any
    if not enough(all(fits(study, move) for fits in exercises.find) for move in right):
        return False
    return set(study.fitting(exercises.find)) <= set(right)


def _outcome(study: Study, move: Any, end: Any) -> Text:
    """What comes of a wrong move. ``end`` is the position after the reply, if there is one."""
    if study.values[move] is Value.DRAW:
        return msg("Now you can only draw, unless they slip.")
    seen = COURSES[study.rules.game].how_lost(study, move, end)
    return seen or msg("Now they can win, whatever you do.")


def _following(solvers: Solvers, place: Place, setup: Setup, right: bool) -> Place | None:
    following = replace(place, number=place.number + right)
    if following.number == place.lesson.length:
        return None
    if place.step:
        return following
    while True:
        following = replace(following, seed=(following.seed + 1) % SEEDS)
        if _exercise(solvers, following)[0] != setup:
            return following
