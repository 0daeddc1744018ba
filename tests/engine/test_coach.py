from itertools import product
from random import Random

import pytest

from bot.engine.coach import hint, review
from bot.engine.solvers import Solvers
from bot.games.analysis import Explanation, Solution, Value
from bot.games.rules import Seat, replay
from bot.games.taking import WITHOUT_DICE, Last
from tests.games.oracle import true_value, value_of_move
from tests.games.variants import random_match, variant

WIN, DRAW, LOSS, UNKNOWN = Value.WIN, Value.DRAW, Value.LOSS, Value.UNKNOWN
TAKINGS = [{"rules": rule_set, "last": last} for rule_set, last in product(WITHOUT_DICE, Last)]
PILE = variant("nim", rules="game-1", piles=21)

# The variants, how many matches, and how many moves are preset to spare the slow solver.
SEEDED = {
    "ntt 3×3": ([variant("ntt")], 270, 4),
    "ntt 4×4": ([variant("ntt", size=4)], 40, 11),
    "tactix": (
        [variant("tactix", board=b, **t) for b in ("3x3", "o.oo/ooo.") for t in TAKINGS],
        350,
        0,
    ),
    "nim": ([variant("nim", **taking) for taking in TAKINGS], 350, 0),
}


@pytest.fixture(scope="module")
def solvers():
    return Solvers()


class ShortSighted:
    """Proves only the pile sizes that it is given, and notes what it was asked."""

    def __init__(self, known):
        self.known = {0, *known}
        self.asked = []

    def is_quick(self, position):
        return False

    def solve(self, position):
        self.asked.append(position.piles[0])
        moves = PILE.moves(position)
        if position.piles[0] not in self.known:
            return Solution(UNKNOWN, moves[:1])
        best = tuple(move for move in moves if value_of_move(PILE, position, move) is WIN)
        return Solution(true_value(PILE, position), best)

    def score(self, position):
        return dict.fromkeys(PILE.moves(position), UNKNOWN)

    def choose(self, position, level, rng):
        return PILE.moves(position)[-1]

    def explain(self, position, move):
        return Explanation(f"about {move}")


def read(rules, moves):
    return [rules.read_move(move) for move in moves.split()]


@pytest.mark.parametrize("kind", SEEDED)
def test_hints_keep_the_value_and_reviews_flag_just_the_moves_that_changed_it(solvers, kind):
    variants, count, first = SEEDED[kind]
    rng, seed, mistakes = Random(kind), 0, 0
    for n in range(count):
        rules = variants[n % len(variants)]
        while len(moves := random_match(rules, seed := seed + 1)) <= first:
            pass
        solver, positions = solvers.solver(rules), replay(rules, moves)[first:]
        reviewed = review(solver, rules, moves, first)
        assert [verdict.move for verdict in reviewed.moves] == moves[first:]
        for position, value in zip(positions, reviewed.values, strict=True):
            assert (value.opposite if position.turn else value) is true_value(rules, position)
        for position, verdict in zip(positions, reviewed.moves, strict=False):
            value = true_value(rules, position)
            assert verdict.seat is position.turn
            assert verdict.mistake == (value_of_move(rules, position, verdict.move) is not value)
            assert (verdict.better is not None) == verdict.mistake
            mistakes += verdict.mistake
            for advice in filter(None, (hint(solver, position, rng), verdict.better)):
                assert advice.value is value is value_of_move(rules, position, advice.move)
                assert advice.explanation.text
    true_value.cache_clear()
    assert mistakes > count / 2


def test_a_review_names_the_deciding_move_and_each_seats_accuracy(solvers):
    rules = variant("nim", rules="game-1", piles=9)
    reviewed = review(solvers.solver(rules), rules, read(rules, "1 2 1 1 1 3"))
    assert reviewed.values == (WIN, WIN, WIN, LOSS, LOSS, LOSS, LOSS)
    assert (reviewed.decisive, str(reviewed.moves[2].better.move)) == (2, "a:2")
    assert (reviewed.accuracy(Seat.FIRST), reviewed.accuracy(Seat.SECOND)) == ((1, 2), (2, 2))


def test_a_review_is_the_same_each_time(solvers):
    rules = variant("ntt")
    moves = read(rules, "b2=5 a1=2 c1=1")
    reviews = {review(solvers.solver(rules), rules, moves) for _ in range(5)}
    assert len(reviews) == 1
    assert reviews.pop().moves[0].better.value is WIN


def test_a_match_with_no_move_of_its_own_has_one_value():
    reviewed = review(ShortSighted(range(22)), PILE, read(PILE, "1"), first=1)
    assert (reviewed.moves, reviewed.values) == ((), (WIN,))


def test_early_positions_are_solved_first_so_that_their_table_serves_the_rest():
    solver = ShortSighted(range(22))
    review(solver, PILE, read(PILE, "3 3 3 3 3 3 3"))
    assert solver.asked == [21, 18, 15, 12, 9, 6, 3, 0]


def test_a_long_unsolved_opening_costs_three_searches_and_is_not_judged():
    solver = ShortSighted(range(6))
    reviewed = review(solver, PILE, read(PILE, "1 " * 21))
    assert [size for size in solver.asked if size > 5] == [21, 6, 7]
    assert [verdict.judged for verdict in reviewed.moves] == [False] * 16 + [True] * 5


@pytest.mark.parametrize(
    ("known", "moves", "values"),
    [
        ([20], "1", (WIN, WIN)),  # A move into a proved loss.
        ([21], "1 2", (WIN, WIN, WIN)),  # A best move, and then any move from a loss.
        ([21], "2", (WIN, UNKNOWN)),
        ([19], "2", (UNKNOWN, LOSS)),
    ],
)
def test_neighbours_prove_what_they_can_and_no_more(known, moves, values):
    assert review(ShortSighted(known), PILE, read(PILE, moves)).values == values


def test_a_mistake_from_a_derived_win_gets_another_move_that_is_not_called_certain():
    verdict = review(ShortSighted([20, 17]), PILE, read(PILE, "1 2 1")).moves[2]
    assert verdict.mistake
    assert verdict.better.move != verdict.move
    assert verdict.better.value is UNKNOWN


@pytest.mark.parametrize(("known", "value"), [([21], WIN), ([], UNKNOWN)])
def test_a_hint_gives_only_a_move_that_its_value_is_about(known, value):
    advice = hint(ShortSighted(known), PILE.start(), Random(0))
    assert (str(advice.move), advice.value, advice.explanation.text) == ("a:1", value, "about a:1")
