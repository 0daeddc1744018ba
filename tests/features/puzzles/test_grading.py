from random import Random

import pytest

from bot.features.matches.setups import Setup
from bot.features.puzzles.grading import Choice, Graded, Stock, drawn
from bot.games import GAMES
from bot.games.analysis import Value


def rating(*choices):
    return Graded(Setup("ntt:3"), choices, "").rating


def test_length_few_winning_moves_and_temptations_each_make_a_puzzle_harder():
    usual = Choice(winning=2, tempting=0, blunders=4)
    assert rating(usual, usual) > rating(usual)
    assert rating(Choice(1, 0, 5)) > rating(usual)
    assert rating(Choice(2, 3, 1)) > rating(usual)


@pytest.mark.parametrize("game", GAMES)
def test_the_stock_gives_new_won_positions_that_can_be_got_wrong(solvers, game):
    stock, rng, seen, ratings = Stock(solvers, game), Random(0), set(), []
    for wanted in (1100, 1100, 1100, 1450, 1450):
        puzzle = stock.near(wanted, seen, rng)
        values = list(solvers.solver(puzzle.setup.rules).score(puzzle.setup.position).values())
        assert 0 < values.count(Value.WIN) == puzzle.choices[0].winning < len(values)
        assert puzzle.mark not in seen
        seen.add(puzzle.mark)
        ratings.append(puzzle.rating)
    assert max(ratings[:3]) < min(ratings[3:])


@pytest.mark.parametrize("game", ["tactix", "nim"])
def test_a_beginner_does_not_soon_run_out_of_easy_puzzles(solvers, game):
    rng = Random(0)
    found = [puzzle for _ in range(150) for puzzle in drawn(solvers, game, rng, 1000)]
    assert len({puzzle.mark for puzzle in found if puzzle.rating < 1150}) > 15
