import os
import subprocess
import sys
from datetime import date, timedelta
from functools import cache
from random import Random
from statistics import mean

import pytest

from bot.engine.puzzles import daily_puzzle, practice_puzzle
from bot.engine.solvers import Solvers
from bot.games import GAMES, rules_for
from bot.games.analysis import Value
from bot.games.errors import Unreadable
from bot.games.players import Level
from bot.games.rules import replay
from tests.games.oracle import value_of_move

FIRST_DAY = date(2027, 1, 1)


@pytest.fixture(scope="module")
def solvers():
    return Solvers()


def opened(puzzle):
    rules = rules_for(puzzle.variant)
    return rules, replay(rules, [rules.read_move(move) for move in puzzle.moves])[-1]


def assert_sound(solvers, puzzle):
    """Gives the moves that keep the win, found without the calls that picked the puzzle."""
    rules, position = opened(puzzle)
    reached = {move: rules.play(position, move) for move in rules.moves(position)}
    values = {move: solvers.solver(rules).solve(after).value for move, after in reached.items()}
    keys = [move for move, value in values.items() if value is Value.LOSS]
    assert Value.UNKNOWN not in values.values(), puzzle
    assert 1 <= len(keys) <= 2, puzzle
    assert all(len(rules.moves(reached[move])) > 0 for move in keys), puzzle
    return keys


def shortest_forced_win(solvers, puzzle):
    """The player's moves, against the defence that lasts longest."""
    rules, start = opened(puzzle)

    @cache
    def length(position):
        if rules.result(position):
            return 0
        if position.turn is not start.turn:
            return max(length(rules.play(position, move)) for move in rules.moves(position))
        values = solvers.solver(rules).score(position)
        return 1 + min(length(rules.play(position, m)) for m in values if values[m] is Value.WIN)

    return length(start)


@pytest.mark.parametrize("game", GAMES)
def test_a_year_of_daily_puzzles_is_sound_short_and_free_of_repeats(solvers, game):
    last_seen, takings = {}, set()
    for n in range(460):
        puzzle = daily_puzzle(solvers, game, FIRST_DAY + timedelta(n))
        if n < 365:
            assert_sound(solvers, puzzle)
        if n % (45 if game == "tactix" else 5) == 0:
            assert shortest_forced_win(solvers, puzzle) <= 6, puzzle
        rules, position = opened(puzzle)
        board = rules.fingerprint(position)
        assert n - last_seen.get(board, -365) >= 365, puzzle
        last_seen[board] = n
        takings.add(getattr(rules, "taking", None))
    assert len(takings) == {"ntt": 1, "tactix": 8, "nim": 6}[game]


def test_the_daily_puzzle_is_the_same_in_another_process(solvers):
    script = (
        "import datetime; from bot.engine import puzzles, solvers; from bot.games import GAMES\n"
        f"for game in GAMES: print(puzzles.daily_puzzle(solvers.Solvers(64), game, {FIRST_DAY!r}))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.splitlines() == [str(daily_puzzle(solvers, game, FIRST_DAY)) for game in GAMES]


@pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in GAMES), ("ntt", {"size": 4})], ids=str
)
def test_practice_is_sound_and_each_level_is_harder_than_the_last(solvers, game, options):
    rng, choices, lengths = Random(1), [], []
    for level in Level:
        puzzles = [practice_puzzle(solvers, game, level, rng, options) for _ in range(8)]
        assert len(set(puzzles)) > 5
        for puzzle in puzzles:
            keys = assert_sound(solvers, puzzle)
            rules, position = opened(puzzle)
            assert getattr(rules, "size", 3) == options.get("size", 3)
            if level is Level.EASY:
                moves = rules.moves(position)
                assert keys == [m for m in moves if value_of_move(rules, position, m) is Value.WIN]
        choices.append(mean(len(rules.moves(start)) for rules, start in map(opened, puzzles)))
        lengths.append(mean(moves_to_win(solvers, puzzle, rng) for puzzle in puzzles))
    assert choices[0] < min(choices[1:])
    assert 2 <= lengths[0] <= lengths[1] < lengths[2]


def moves_to_win(solvers, puzzle, rng):
    """How many moves Hard needs against itself, with every position on the way exact."""
    rules, position = opened(puzzle)
    solver, seat, count = solvers.solver(rules), position.turn, 0
    while not (result := rules.result(position)):
        assert solver.solve(position).exact
        count += position.turn is seat
        position = rules.play(position, solver.choose(position, Level.HARD, rng))
    assert result.winner is seat
    return count


def test_a_size_that_does_not_exist_is_refused(solvers):
    with pytest.raises(Unreadable, match="from 3 to 4"):
        practice_puzzle(solvers, "ntt", Level.EASY, Random(0), {"size": 5})
