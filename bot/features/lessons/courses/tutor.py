"""Sets a lesson's tasks and judges the answers. It keeps nothing: the ``Place`` says it all."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from bot.engine.solvers import Solvers
from bot.features.lessons.courses.catalogue import SEEDS, Place
from bot.features.lessons.courses.exercises import Setup, generate
from bot.features.lessons.courses.patterns import fitting
from bot.features.lessons.courses.study import Study
from bot.features.lessons.lesson import EXERCISES
from bot.games import rules_for
from bot.games.analysis import Value
from bot.games.nim import NimMove
from bot.games.notation import LETTERS
from bot.games.ntt import NttRules
from bot.games.players import Level
from bot.games.rules import AnyRules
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

    words: Text
    working: Text = ""
    if not right:
        slow = msg("That does not win yet, and there is a move that wins at once.")
        outcome = slow if too_slow else _outcome(study, move, position)
        words = sentences(reply and _their_move(reply), outcome)
        if not place.step:
            words = sentences(words, _lessons_move(taught[0]))
    elif move not in taught:
        later = msg("That wins too in the end, if you keep playing well.")
        words = sentences(later if goes_on else msg("That wins too."), _lessons_move(taught[0]))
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


def _open(solvers: Solvers, place: Place) -> tuple[Setup, Study, list[Any]]:
    """The position at ``place``, and the moves that show the lesson's idea in it."""
    if step := place.step:
        rules = rules_for(step.variant)
        setup = Setup(rules, tuple(map(rules.read_move, step.preset.split())))
        answers = list(map(rules.read_move, step.answers.split()))
        return setup, setup.study(solvers, step.find), answers
    exercises = place.lesson.exercises
    setup = generate(solvers, place.lesson, place.seed)
    study = setup.study(solvers, exercises.find)
    return setup, study, fitting(study, exercises.find)


def _their_move(move: Any) -> Text:
    if isinstance(move, NimMove):
        return msg("They take {number} from pile {pile}.", **_pile_gaps(move))
    return msg("They answer {move}.", move=str(move))


def _lessons_move(move: Any) -> Text:
    if isinstance(move, NimMove):
        return msg("The lesson's move was to take {number} from pile {pile}.", **_pile_gaps(move))
    return msg("The lesson's move was {move}.", move=str(move))


def _pile_gaps(move: NimMove) -> dict[str, object]:
    return {"number": move.take, "pile": LETTERS[move.pile]}


def _outcome(study: Study, move: Any, end: Any) -> Text:
    """What comes of a wrong move. ``end`` is the position after the reply, if there is one."""
    rules = study.rules
    if study.values[move] is Value.DRAW:
        return msg("Now you can only draw, unless they slip.")
    if rules.result(end) is None:
        if len(rules.moves(end)) == 1 and rules.result(rules.play(end, rules.moves(end)[0])):
            return msg("You must take the last chip, so you lose.")
        return msg("Now they can win, whatever you do.")
    if isinstance(rules, NttRules):
        line = " + ".join(str(end.cells[cell]) for cell in rules.winning_lines(end)[0])
        return msg("That makes {line} = 15, so they win.", line=line)
    if end == study.after(move):
        return msg("You took the last chip, so you lose.")
    return msg("That was the last chip, so they win.")


def _following(solvers: Solvers, place: Place, setup: Setup, right: bool) -> Place | None:
    following = replace(place, number=place.number + right)
    if following.number == place.lesson.length:
        return None
    if place.step:
        return following
    while True:
        following = replace(following, seed=(following.seed + 1) % SEEDS)
        if generate(solvers, place.lesson, following.seed) != setup:
            return following
