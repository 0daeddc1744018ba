from random import Random

import pytest

from bot.engine.solvers import Solvers
from bot.engine.tactix.insight import is_mirrored
from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.players import Level
from bot.games.rules import Seat
from bot.games.tactix import TactixPosition
from bot.games.taking import Last, RuleSet, Taking
from bot.text import ENGLISH
from tests.engine.tactix.oracle import TAKINGS, brute_force, name, some_chips, tactix, wins_by_seat

DEFAULT = GAMES["tactix"].variant({}, Random(0))


@pytest.mark.parametrize(
    ("level", "below"), [(Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM)]
)
def test_each_level_wins_most_matches_against_the_one_below(engine, level, below):
    wins = wins_by_seat(DEFAULT, engine.solver(DEFAULT), level, below)
    assert sum(wins) >= 700
    assert min(wins) > 100, "the level below can be beaten from either seat"
    if level is Level.HARD:
        assert wins[Seat.SECOND] == 500


def test_easy_mostly_takes_a_longest_run(engine):
    solver = engine.solver(DEFAULT)
    moves = [solver.choose(DEFAULT.start(), Level.EASY, Random(seed)) for seed in range(200)]
    assert 140 < sum(move.length == 3 for move in moves) < 190
    assert len(set(moves)) > 20


def test_medium_mirrors_but_not_always(engine):
    solver, position = (
        engine.solver(DEFAULT),
        DEFAULT.play(DEFAULT.start(), DEFAULT.read_move("a1")),
    )
    moves = [str(solver.choose(position, Level.MEDIUM, Random(seed))) for seed in range(200)]
    assert 120 < moves.count("d4") < 180


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_easy_and_medium_play_6x6_with_no_table(taking):
    rules = tactix("6x6", taking)
    wins = wins_by_seat(rules, Solvers(0).solver(rules), Level.MEDIUM, Level.EASY, matches=20)
    assert sum(wins) > 10


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_when_lost_hard_leaves_the_smallest_share_of_winning_replies(engine, taking):
    rules, rng = tactix("3x4", taking), Random(3)
    solver, winning = engine.solver(rules), brute_force(rules)
    positions = [TactixPosition(some_chips(n, rng, rules.shape.chips)) for n in [7, 8] * 40]
    lost = [position for position in positions if not winning(position)]
    assert lost
    for position in lost:
        after = {move: rules.play(position, move) for move in rules.moves(position)}
        share = {move: len(winning(it)) / len(rules.moves(it)) for move, it in after.items()}
        assert share[solver.choose(position, Level.HARD, rng)] == min(share.values())


@pytest.mark.parametrize("last", Last)
@pytest.mark.parametrize("rule_set", [RuleSet.CLASSIC, RuleSet.GAME_1])
def test_hard_wins_6x6_from_the_second_seat(engine, rule_set, last):
    rules, rng = tactix("6x6", Taking(rule_set, last)), Random(4)
    solver, position = engine.solver(rules), rules.start()
    while not (result := rules.result(position)):
        level = Level.HARD if position.turn is Seat.SECOND else Level.EASY
        position = rules.play(position, solver.choose(position, level, rng))
    assert result.winner is Seat.SECOND


def test_hard_plays_on_in_a_position_that_the_book_calls_lost(engine):
    rules = tactix("6x6", Taking(RuleSet.CLASSIC, Last.LOSES))
    solver = engine.solver(rules)
    move = solver.choose(rules.start(), Level.HARD, Random(5))
    assert move.length == 1
    assert "lost" in ENGLISH(solver.explain(rules.start(), move).text)


def test_beyond_the_tables_hard_mirrors_where_that_is_a_proof(engine):
    rules = tactix("6x6", Taking(RuleSet.GAME_3, Last.WINS))
    solver, position = engine.solver(rules), rules.play(rules.start(), rules.read_move("b2"))
    assert solver.solve(rules.start()).value is Value.LOSS
    assert solver.solve(position).value is Value.WIN
    assert is_mirrored(position.chips ^ solver.choose(position, Level.HARD, Random(0)).chips)


def test_beyond_the_tables_a_value_with_no_proof_is_unknown(engine):
    rules = tactix("6x6", Taking(RuleSet.GAME_3, Last.LOSES))
    solver, start = engine.solver(rules), rules.start()
    found = solver.solve(start)
    assert found.value is Value.UNKNOWN
    assert found.best[0] in rules.moves(start)
    assert set(solver.score(start).values()) == {Value.UNKNOWN}
    assert "not proved" in ENGLISH(
        solver.explain(start, solver.choose(start, Level.HARD, Random(0))).text
    )
