from random import Random

import pytest

from bot.engine.starts import Start
from bot.features.ladder.emblems import emblem
from bot.features.ladder.opponents import RUNGS, opponent
from bot.features.ladder.starts import find_start
from bot.features.lessons.courses.study import Study
from bot.games import GAMES
from bot.games.analysis import Value
from bot.render.theme import PRESETS

EVERY_GAME = pytest.mark.parametrize("game", ["ntt", "tactix", "nim"])
EVERY_RUNG = range(1, RUNGS + 1)


def options(solvers, game, rung, board):
    rules, position = GAMES[game].read_position({"board": board})
    study = Study(solvers.solver(rules), rules, position)
    return set(map(str, opponent(game, rung).options(study, Random(0))))


@EVERY_GAME
def test_starts_are_on_the_usual_board_can_be_won_and_outnumber_those_remembered(solvers, game):
    rng, seats = Random(0), set()
    for wanted in dict.fromkeys(opponent(game, rung).starts for rung in EVERY_RUNG):
        recent, prints = [], set()
        for _ in range(11):
            setup, seat = find_start(solvers, game, wanted, recent, rng)
            assert setup.rules == GAMES[game].variant({}, rng) and setup.position.turn is seat
            assert solvers.solver(setup.rules).solve(setup.position).value is Value.WIN
            recent.append(Start(setup.variant, setup.moves))
            prints.add(setup.rules.fingerprint(setup.position))
            seats.add(seat)
        assert len(prints) == 11
    assert len(seats) == 2


@EVERY_GAME
def test_perfect_play_beats_every_rung_and_the_first_three_ask_no_solver(solvers, game):
    rng = Random(1)
    for rung in EVERY_RUNG:
        setup, seat = find_start(solvers, game, opponent(game, rung).starts, (), rng)
        rules, position, solver = setup.rules, setup.position, solvers.solver(setup.rules)
        while not (result := rules.result(position)):
            study = Study(solver if rung > 3 else None, rules, position)
            own = position.turn is seat
            moves = solver.solve(position).best if own else opponent(game, rung).options(study, rng)
            position = rules.play(position, rng.choice(moves))
        assert result.winner is seat


def test_the_bear_misses_on_a_diagonal_what_it_sees_in_a_row(solvers):
    row, diagonal = "1 8 ./. . ./. . 3", "1 . ./. 8 7/. . ."
    assert options(solvers, "ntt", 6, row) == {"c1=6"}
    assert options(solvers, "ntt", 6, diagonal) != {"c3=6"}
    assert options(solvers, "ntt", 7, diagonal) == {"c3=6"}


@pytest.mark.parametrize(
    ("game", "rung", "board", "moves"),
    [
        ("ntt", 3, "1 8 5/. 2 7/. 4 .", {"a2=9", "a3=9", "c3=9"}),
        ("tactix", 1, "ooo", {"a1-b1", "b1-c1"}),
        ("tactix", 2, "ooo", {"a1", "b1", "c1"}),
        ("tactix", 3, "oo/o./o.", {"a1-a3"}),
        ("tactix", 4, "oo/o./o./.o", {"a1-b1"}),
        ("nim", 1, "0 0 4", {"c:3"}),
        ("nim", 2, "3 5 7", {"c:1"}),
        ("nim", 3, "3 5 7", {"c:7"}),
        ("nim", 4, "3 5 7", {"b:2", "c:2", "c:4"}),
        ("nim", 7, "2 3 5", {"a:1", "b:1", "c:1"}),
        ("nim", 7, "1 3 5", {"c:3"}),
    ],
)
def test_an_opponent_plays_as_it_says(solvers, game, rung, board, moves):
    assert options(solvers, game, rung, board) == moves


def test_each_emblem_is_its_own_and_follows_the_theme():
    drawn = {emblem(rung, PRESETS[theme]) for rung in EVERY_RUNG for theme in ("dark", "paper")}
    assert len(drawn) == 2 * RUNGS
