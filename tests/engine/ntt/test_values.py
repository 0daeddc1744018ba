from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from bot.engine.ntt.boards import after as board_after
from bot.engine.ntt.book import Book
from bot.engine.ntt.bounded import Bounded
from bot.engine.ntt.search import SMALLEST_TABLE, Search, Searched, new_table
from bot.engine.solvers import Solvers
from bot.games.analysis import Solution, Value
from bot.games.players import Level
from tests.engine.ntt.oracle import (
    LARGE,
    SMALL,
    after,
    late_positions,
    positions,
    read,
    reference,
    slow_score,
    slow_scores,
    value_of,
)


def test_every_move_scores_as_the_slow_solver_says(ntt_solvers):
    for rules, position in late_positions():
        solver = ntt_solvers.solver(rules)
        expected = {move: value_of(score) for move, score in slow_scores(rules, position).items()}
        value = value_of(slow_score(rules, position))
        keeping = {move for move in expected if expected[move] is value is not Value.LOSS}
        solution = solver.solve(position)
        assert solver.score(position) == expected
        assert (solution.value, set(solution.best)) == (value, keeping)


def test_kernel_answers_every_bound_in_any_order_from_one_table():
    searches = {rules: Search(new_table(SMALLEST_TABLE)) for rules in (SMALL, LARGE)}
    for rules, position in late_positions():
        for bound in Random(position.placed).sample(range(-8, 9), 17):
            answer, _ = searches[rules].reaches(bytes(position.cells), bound)
            assert answer is (slow_score(rules, position) >= bound)


def test_3x3_agrees_with_the_reference_on_values_and_all_best_moves(small):
    for position, expected in reference("ntt-3x3.jsonl"):
        solution = small.solve(position)
        assert solution.value == expected["value"]
        assert sorted(map(str, solution.best)) == sorted(expected["best"])


def test_4x4_agrees_with_the_reference(large):
    for position, expected in reference("ntt-4x4.jsonl"):
        solution = large.solve(position)
        assert solution.value == expected["value"]
        assert set(map(str, solution.best)) <= set(expected["best"])
        assert bool(solution.best) == bool(expected["best"])


@pytest.mark.parametrize(
    ("moves", "value"),
    [
        ("b1=1 c1=8 b4=3 c4=16", Value.DRAW),
        ("c1=3 b1=14 b4=1 c4=4", Value.LOSS),
        ("b1=13 c1=6 c4=1 b4=4", Value.DRAW),
    ],
)
def test_positions_with_four_placed_that_outrun_the_budget_are_exact(large, moves, value):
    position = after(LARGE, moves)
    assert large.solve(position).value is value
    move = large.choose(position, Level.HARD, Random(0))
    assert large.solve(LARGE.play(position, move)).value is value.opposite


def test_4x4_scores_pick_out_the_reference_moves(large):
    cases = [case for case in reference("ntt-4x4.jsonl") if case[0].placed in (6, 7)]
    assert cases
    for position, expected in cases[:12]:
        scores = large.score(position)
        assert tuple(scores) == LARGE.moves(position)
        assert Value.UNKNOWN not in scores.values()
        keeping = [str(m) for m in scores if scores[m] == expected["value"] != "loss"]
        assert sorted(keeping) == sorted(expected["best"])


def test_odd_wins_3x3_by_exactly_sixteen_openings_and_draws_by_the_rest(small):
    scores = small.score(SMALL.start())
    winning = {f"{cell}={n}" for cell in ("b1", "a2", "c2", "b3") for n in (1, 3, 7, 9)}
    assert {str(move) for move in scores if scores[move] is Value.WIN} == winning
    assert list(scores.values()).count(Value.DRAW) == 29


def test_completed_line_is_a_loss_for_the_mover_with_no_moves(small):
    position = after(SMALL, "a1=1 b1=6 b2=3 c1=8")
    assert small.solve(position) == Solution(Value.LOSS, ())
    assert small.score(position) == {}


def test_full_board_with_no_line_is_a_draw(small):
    assert small.solve(read("1 2 3/4 6 7/5 8 9")) == Solution(Value.DRAW, ())


@pytest.mark.parametrize("budget", [1, 300, 3_000])
def test_search_that_runs_out_says_unknown_and_never_something_false(budget):
    exact = Searched(new_table(SMALLEST_TABLE))
    unproved = 0
    for position in positions(LARGE, 7, 9):
        board = bytes(position.cells)
        starved = Bounded(new_table(SMALLEST_TABLE), Book({}), budget)
        truth = exact.score(board)
        solution = starved.solve(board)
        assert solution.value in (Value.UNKNOWN, exact.solve(board).value)
        assert all(not solution.exact or truth[move] is solution.value for move in solution.best)
        assert starved.best_move(board, Random(0)) in truth
        for move, value in starved.score(board).items():
            assert value in (Value.UNKNOWN, truth[move])
            unproved += value is Value.UNKNOWN
    assert unproved


def test_win_with_three_placed_is_proved_without_the_book():
    board = bytes(after(LARGE, "b1=7 b4=10 c4=13").cells)
    solution = Bounded(new_table(SMALLEST_TABLE), Book({})).solve(board)
    assert solution.value is Value.WIN
    child = board_after(board, solution.best[0])
    assert Search(new_table(SMALLEST_TABLE)).reaches(child, 0)[0] is False


def test_threads_that_share_a_small_table_get_the_reference_values():
    cases = [case for case in reference("ntt-4x4.jsonl") if case[0].placed >= 6]
    solver = Solvers(16).solver(LARGE)
    with ThreadPoolExecutor(4) as pool:
        solutions = list(pool.map(solver.solve, [position for position, _ in cases] * 2))
    assert [s.value for s in solutions] == [expected["value"] for _, expected in cases] * 2
