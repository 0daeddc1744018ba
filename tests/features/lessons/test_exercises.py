from collections import Counter

import pytest

from bot.features.lessons.courses.catalogue import LESSONS, SEEDS, Place, lesson_after
from bot.features.lessons.courses.ntt_patterns import safe_is_enough
from bot.features.lessons.courses.study import Study
from bot.features.lessons.courses.tutor import idea_of, judge, task
from bot.features.lessons.lesson import EXERCISES
from bot.games.analysis import Value
from bot.games.errors import IllegalMove
from bot.games.rules import replay
from bot.text import ENGLISH
from tests.games.oracle import value_of_move

TRIED = 40
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=list(LESSONS))


def exercise(lesson, seed):
    return Place(lesson, len(lesson.steps), seed)


def good_moves(solvers, lesson, shown):
    values = solvers.solver(shown.rules).score(shown.position)
    enough = {Value.WIN, Value.DRAW if safe_is_enough in lesson.exercises.find else None}
    return [move for move in values if values[move] in enough]


@each_lesson
def test_exercises_turn_on_the_idea_and_no_answer_can_be_remembered(solvers, lesson):
    positions, answers = set(), Counter()
    for seed in range(TRIED):
        shown = task(solvers, exercise(lesson, seed))
        rules, good = shown.rules, good_moves(solvers, lesson, shown)
        safety = safe_is_enough in lesson.exercises.find
        study = Study(solvers.solver(rules), rules, shown.position, safety)
        assert replay(rules, shown.moves)[-1] == shown.position
        assert shown.answer in good
        assert set(study.fitting(lesson.exercises.find)) <= set(good)
        assert 2 * len(good) <= len(rules.moves(shown.position))
        if rules.game == "tactix":
            assert rules.shape.rows <= 4
            assert rules.shape.columns <= 5
        positions.add(shown.position)
        answers.update(good)
    assert len(positions) >= TRIED // 2
    assert max(answers.values()) <= TRIED * 0.6


@each_lesson
def test_an_exercise_accepts_exactly_the_good_moves_and_is_never_set_twice_running(solvers, lesson):
    place = exercise(lesson, SEEDS - 1)
    shown = task(solvers, place)
    good = good_moves(solvers, lesson, shown)
    assert task(solvers, place) == shown
    for move in shown.rules.moves(shown.position):
        verdict = judge(solvers, place, move)
        assert verdict.right == (move in good)
        assert verdict.next.number == place.number + verdict.right
    following = task(solvers, Place.read(str(verdict.next)))
    assert (following.rules, following.moves) != (shown.rules, shown.moves)


@pytest.mark.parametrize("name", ["lines", "forcing", "runs", "greed", "twins", "misere", "fours"])
def test_a_slow_obvious_solver_agrees_with_the_answers(solvers, name):
    for seed in range(5):
        shown = task(solvers, exercise(LESSONS[name], seed))
        assert value_of_move(shown.rules, shown.position, shown.answer) is Value.WIN


@each_lesson
def test_right_answers_lead_through_a_lesson_by_its_text_form_alone(solvers, lesson):
    place, headings = Place(lesson, seed=SEEDS - 2), []
    for _ in range(lesson.length):
        assert len(str(place)) <= 20
        assert Place.read(str(place)) == place
        shown = task(solvers, place)
        headings.append(ENGLISH(shown.heading))
        place = judge(solvers, place, shown.answer).next
    assert place is None
    steps = len(lesson.steps)
    assert headings == [
        *(f"Step {n + 1} of {steps}" for n in range(steps)),
        *(f"Exercise {n + 1} of {EXERCISES}" for n in range(EXERCISES)),
    ]


@pytest.mark.parametrize("name", ["lines", "double", "runs", "last-chip", "equal", "fibonacci"])
def test_a_hint_for_an_exercise_would_quote_its_own_lesson(solvers, name):
    for seed in range(10):
        shown = task(solvers, exercise(LESSONS[name], seed))
        solver = solvers.solver(shown.rules)
        assert idea_of(solver, shown.rules, shown.position, shown.answer).id == name


@pytest.mark.parametrize("text", ["", "lines", "gone.0.1", "lines.5.1", "lines.0.-1", "lines.0.1."])
def test_text_that_names_no_place_is_not_read(text):
    assert Place.read(text) is None


def test_an_illegal_move_is_refused_by_the_rules(solvers):
    place = Place(LESSONS["lines"])
    with pytest.raises(IllegalMove):
        judge(solvers, place, task(solvers, place).rules.read_move("a1=3"))


@pytest.mark.parametrize(
    ("place", "move", "words"),
    [
        ("safety.0.0", "a3=1", "They answer b3=8. That makes 1 + 8 + 6 = 15, so they win."),
        ("forcing.1.0", "a1=1", "They answer c1=4. Now you can only draw, unless they slip."),
        ("greed.0.0", "a1-c1", "They answer d1. That was the last chip, so they win."),
        ("last-chip.0.0", "a1-c1", "You took the last chip, so you lose."),
        ("misere.0.0", "a:1", "They take 3 from pile b. You must take the last chip, so you lose."),
        ("fours.0.0", "a:1", "They take 1 from pile a. Now they can win, whatever you do."),
        (
            "mirror.1.0",
            "a1",
            "That wins too in the end, if you keep playing well. The lesson's move was b2.",
        ),
    ],
)
def test_another_move_is_answered_with_what_comes_of_it(solvers, place, move, words):
    place = Place.read(place)
    verdict = judge(solvers, place, task(solvers, place).rules.read_move(move))
    assert ENGLISH(verdict.words) == words


def test_each_lesson_leads_to_the_next_of_its_own_course():
    assert lesson_after(LESSONS["lines"]) is LESSONS["safety"]
    assert lesson_after(LESSONS["opening"]) is None
