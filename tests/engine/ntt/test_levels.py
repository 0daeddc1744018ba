from collections import Counter
from random import Random

import pytest

from bot.engine.ntt.search import SMALLEST_TABLE, Searched, new_table
from bot.games.analysis import Value
from bot.games.players import Level
from tests.engine.ntt.oracle import (
    LARGE,
    SMALL,
    after,
    late_positions,
    positions,
    safe_moves,
    slow_score,
    slow_scores,
    value_of,
    winning_moves,
)

NOVICE = "novice"


def tally(solver, players, matches=1000):
    """Wins by player on 3×3, seats alternating. A novice takes a win in one, or else any move."""
    rng, wins = Random(1), Counter()
    for match in range(matches):
        seats = players if match % 2 else players[::-1]
        position = SMALL.start()
        while not (result := SMALL.result(position)):
            player = seats[position.turn]
            if player == NOVICE:
                move = rng.choice(winning_moves(SMALL, position) or SMALL.moves(position))
            else:
                move = solver.choose(position, player, rng)
            position = SMALL.play(position, move)
        if result.winner is not None:
            wins[seats[result.winner]] += 1
    return wins


@pytest.mark.parametrize(
    ("stronger", "weaker", "share"),
    [(NOVICE, Level.EASY, 0.5), (Level.MEDIUM, Level.EASY, 0.7), (Level.HARD, Level.MEDIUM, 0.7)],
)
def test_stronger_player_wins_its_share_of_the_decided_matches(small, stronger, weaker, share):
    wins = tally(small, (stronger, weaker))
    assert wins.total() > 400
    assert wins[stronger] >= share * wins.total()


def test_hard_keeps_the_value_and_wins_by_the_quickest_way(ntt_solvers):
    for rules, position in late_positions():
        scores, best = slow_scores(rules, position), slow_score(rules, position)
        score = scores[ntt_solvers.solver(rules).choose(position, Level.HARD, Random(0))]
        assert score == best if best >= 0 else score < 0


def test_hard_with_no_win_leaves_the_most_ways_to_go_wrong(ntt_solvers):
    real_choices = 0
    for rules, position in late_positions():
        value = value_of(slow_score(rules, position))
        if value is Value.WIN:
            continue
        slips = {}
        for move in safe_moves(rules, position):
            replies = slow_scores(rules, child := rules.play(position, move)).values()
            if value_of(slow_score(rules, child)) is value.opposite:
                slips[move] = sum(value_of(score) is not value.opposite for score in replies)
        if slips:
            move = ntt_solvers.solver(rules).choose(position, Level.HARD, Random(0))
            assert slips[move] == max(slips.values())
            real_choices += len(set(slips.values())) > 1
    assert real_choices >= 10


def test_hard_keeps_the_value_and_wins_soonest_in_the_middle_of_4x4(large):
    exact = Searched(new_table(SMALLEST_TABLE))
    for position in positions(LARGE, 6, 6) + positions(LARGE, 7, 18):
        board = bytes(position.cells)
        cell, number = large.choose(position, Level.HARD, Random(0))
        best = exact.judge(board, exact.best_move(board, Random(0)))
        assert exact.judge(board, (LARGE.index(cell), number)) == best


def test_hard_varies_its_openings(small, large):
    rng = Random(0)
    assert len({small.choose(SMALL.start(), Level.HARD, rng) for _ in range(200)}) >= 8
    assert len({large.choose(LARGE.start(), Level.HARD, rng) for _ in range(50)}) >= 30


def test_hard_as_odd_completes_a_line_that_even_offers_early(large):
    position = after(LARGE, "a1=9 b1=8 d4=1 c1=2")
    assert str(large.choose(position, Level.HARD, Random(0))) == "d1=15"


def test_medium_takes_a_win_else_sets_a_trap_else_plays_safe(ntt_solvers):
    for rules, position in late_positions():
        move = ntt_solvers.solver(rules).choose(position, Level.MEDIUM, Random(0))
        scores = slow_scores(rules, position)
        soon = max(position.cells.count(0) - 2, 1)
        if max(scores.values()) >= soon:
            assert scores[move] == max(scores.values())
        else:
            assert move in (safe_moves(rules, position) or rules.moves(position))


@pytest.mark.parametrize(
    ("rules", "moves", "cell"),
    [
        (SMALL, "a1=1 b1=6 b3=3", "c1"),  # Even can win there.
        (SMALL, "a1=1 b1=6", "c1"),  # Even threatens to.
        (LARGE, "a1=9 b1=8 d4=1 c1=2", "d1"),
        (LARGE, "a1=9 b1=8 c1=1", "d1"),
    ],
)
def test_easy_often_but_not_always_sees_the_cell_that_matters(ntt_solvers, rules, moves, cell):
    solver, position, rng = ntt_solvers.solver(rules), after(rules, moves), Random(0)
    cells = Counter(str(solver.choose(position, Level.EASY, rng).cell) for _ in range(200))
    assert 80 < cells[cell] < 160
