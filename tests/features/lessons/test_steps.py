"""Proves what each step says."""

import pytest

from bot.engine.nim.theorems import TERMS, binary_terms
from bot.features.lessons.courses.catalogue import COURSES, LESSONS, Place
from bot.features.lessons.courses.ntt_patterns import finishes_line, safe_is_enough
from bot.features.lessons.courses.study import Study
from bot.features.lessons.courses.tutor import judge, task
from bot.games import rules_for
from bot.games.analysis import Value
from bot.games.grid import islands
from bot.games.notation import read_cell
from bot.games.ntt import lines
from bot.games.rules import Seat, replay
from bot.text import ENGLISH
from tests.features.lessons.proofs import PROOFS, Chips, Needs, Splits, Worth, takes_last
from tests.pseudo import PSEUDO, escaped_words

STEPS = [Place(lesson, n) for lesson in LESSONS.values() for n in range(len(lesson.steps))]
each_step = pytest.mark.parametrize("place", STEPS, ids=str)


def proof(place):
    return PROOFS[place.lesson.id][place.number]


def after(shown, moves):
    rules = shown.rules
    return replay(rules, [rules.read_move(move) for move in moves.split()], shown.position)[-1]


def test_the_ids_and_their_order_never_change():
    assert {
        game: " ".join(each.id for each in course.lessons) for game, course in COURSES.items()
    } == {
        "ntt": "lines safety parity dead forcing double opening",
        "tactix": "runs greed mirror twins last-chip pile-rule",
        "nim": "equal fours columns misere lowest-bit fibonacci",
    }
    assert all(lesson.game == game for game in COURSES for lesson in COURSES[game].lessons)


def test_each_step_has_one_proof():
    steps = {name: len(lesson.steps) for name, lesson in LESSONS.items()}
    assert {name: len(proofs) for name, proofs in PROOFS.items()} == steps


@each_step
def test_the_answers_are_all_the_moves_that_do_what_is_asked(solvers, place):
    shown, step = task(solvers, place), place.step
    safety = safe_is_enough in proof(place).find
    study = Study(solvers.solver(shown.rules), shown.rules, shown.position, safety)
    assert sorted(map(str, study.fitting(proof(place).find))) == sorted(step.answers.split())
    assert {str(move) for move in study.right} >= set(step.answers.split())
    assert len(study.right) < len(study.values), "no move is wrong"


@pytest.mark.parametrize(
    ("place", "claim"),
    [(place, claim) for place in STEPS for claim in proof(place).claims],
    ids=str,
)
def test_each_claim_is_true(solvers, place, claim):
    shown = task(solvers, place)
    rules = shown.rules
    match claim:
        case Worth(moves, value):
            end = after(shown, moves)
            found = solvers.solver(rules).solve(end).value
            assert (found if end.turn is shown.position.turn else found.opposite) is value
        case Needs(cells, number, holder, moves):
            end = after(shown, moves)
            named = {rules.index(read_cell(cell, 3, 3)) for cell in cells.split()}
            (line,) = [line for line in lines(3) if named < set(line)]
            assert {cell for cell in line if end.cells[cell]} == named
            assert sum(end.cells[cell] for cell in line) + number == 15
            holders = [seat for seat in Seat if number in rules.numbers(end, seat)]
            assert holders == ([] if holder is None else [holder])
        case Chips(sizes, moves):
            end = after(shown, moves)
            found = end.piles if rules.game == "nim" else map(int.bit_count, islands(end.chips))
            assert sorted(filter(None, found)) == sorted(sizes)
        case Splits(chips, parts):
            assert tuple(TERMS.get(rules.taking.rule_set, binary_terms)(chips)) == parts
        case _:
            pytest.fail(f"{claim} has no proof")


@each_step
def test_a_step_accepts_every_good_move_and_refutes_every_other(solvers, place):
    shown = task(solvers, place)
    rules, solver = shown.rules, solvers.solver(shown.rules)
    enough = {Value.WIN, solver.solve(shown.position).value}
    if safe_is_enough in proof(place).find:
        enough.add(Value.DRAW)
    assert Value.LOSS not in enough
    at_once = {finishes_line, takes_last} & set(proof(place).find)
    for move in rules.moves(shown.position):
        after = rules.play(shown.position, move)
        value, ended = solver.solve(after).value.opposite, rules.result(after) is not None
        verdict = judge(solvers, place, move)
        too_slow = bool(at_once) and value in enough and not ended
        assert verdict.right == (value in enough and not too_slow), move
        assert replay(rules, verdict.moves)[-1] == verdict.position
        assert not escaped_words(PSEUDO(verdict.words))
        if verdict.right:
            assert verdict.next == Place(place.lesson, place.number + 1)
            if str(move) in place.step.answers.split():
                assert verdict.words == place.step.found
            else:
                assert value is Value.WIN
                assert ("wins too." if ended else "wins too in the end") in ENGLISH(verdict.words)
        else:
            assert verdict.next == place
            if too_slow:
                assert "does not win yet" in ENGLISH(verdict.words) and verdict.reply is None
            elif verdict.reply is None:
                assert rules.result(verdict.position)
            else:
                assert solver.solve(verdict.position).value is value
                assert verdict.moves[-2:] == (move, verdict.reply)


@each_step
def test_a_step_fits_a_phone(solvers, place):
    shown = task(solvers, place)
    assert len(ENGLISH(shown.words)) <= 190
    if shown.rules.game == "tactix":
        assert shown.rules.shape.rows <= 4
        assert shown.rules.shape.columns <= 5


@pytest.mark.parametrize("rule_set", ["game-1", "classic"])
@pytest.mark.parametrize(("board", "value"), [("2x2", "loss"), ("4x4", "loss"), ("3x3", "win")])
def test_even_squares_are_the_second_players_and_odd_ones_the_firsts(
    solvers, rule_set, board, value
):
    rules = rules_for(f"tactix:{rule_set}:wins:{board}")
    assert solvers.solver(rules).solve(rules.start()).value == value


def test_no_opening_wins_but_markowskys(solvers):
    shown = task(solvers, Place(LESSONS["opening"]))
    best = solvers.solver(shown.rules).solve(shown.position).best
    assert sorted(map(str, best)) == sorted(LESSONS["opening"].steps[0].answers.split())
