from random import Random

import pytest

from bot.engine.ntt.tactics import open_lines
from bot.features.lessons.courses.tutor import idea_of
from bot.games import rules_for
from bot.games.analysis import Value
from bot.games.rules import replay


def named(solver, variant, moves):
    """The id of the lesson behind the last of ``moves``."""
    rules = rules_for(variant)
    *before, move = map(rules.read_move, moves.split())
    lesson = idea_of(solver, rules, replay(rules, before)[-1], move)
    return lesson and lesson.id


def random_positions(rules, matches):
    rng = Random(1)
    for _ in range(matches):
        position = rules.start()
        while moves := rules.moves(position):
            yield position
            position = rules.play(position, rng.choice(moves))


@pytest.mark.parametrize(
    ("variant", "moves", "lesson"),
    [
        ("ntt:3", "b1=1", "opening"),
        ("ntt:3", "b2=5", None),
        ("ntt:3", "a3=5 a2=2 b3=3 a1=8", "lines"),
        ("ntt:3", "b1=1 a1=2 b3=3", "parity"),
        ("ntt:3", "b1=1 b2=2 a1=3", "dead"),
        ("ntt:3", "b1=5 a1=2 c1=3", "forcing"),
        ("ntt:3", "b1=1 a1=2 b3=9", "forcing"),
        ("ntt:3", "a1=3 b1=2 a3=1 c3=8", "double"),
        ("tactix:game-1:wins:oooo", "b1-c1", "runs"),
        ("tactix:game-1:wins:oooo", "a1-c1", None),
        ("tactix:game-1:wins:4x4", "a1 d4", "mirror"),
        ("tactix:game-1:wins:3x3", "a1", None),
        ("tactix:game-1:wins:ooo./...o/...o", "a1", "twins"),
        ("tactix:game-1:wins:ooo.o/...../.ooo.", "a1", "greed"),
        ("tactix:classic:loses:ooo", "a1-b1", "last-chip"),
        ("nim:classic:wins:2,5", "b:3", "equal"),
        ("nim:classic:wins:3,5,7", "a:1", "columns"),
        ("nim:classic:wins:3,5,7", "a:2", None),
        ("nim:classic:loses:2,5", "b:3", "misere"),
        ("nim:game-1:wins:13", "a:1", "fours"),
        ("nim:game-1:loses:14", "a:1", None),
        ("nim:game-2:wins:20", "a:4", "lowest-bit"),
        ("nim:game-2:wins:7", "a:3", None),
        ("nim:game-3:wins:20", "a:2", "fibonacci"),
    ],
)
def test_a_move_is_put_down_to_its_idea(solvers, variant, moves, lesson):
    assert named(solvers.solver(rules_for(variant)), variant, moves) == lesson


@pytest.mark.parametrize(
    ("variant", "moves", "lesson"),
    [
        ("tactix:classic:wins:6x6", "a1-c1 d6-f6", "mirror"),
        ("tactix:classic:loses:6x6", "a1-c1 d6-f6", None),
        ("tactix:game-3:wins:5x5", "c3", "mirror"),
        ("ntt:4", "b1=1", None),
    ],
)
def test_a_large_board_needs_no_solver(variant, moves, lesson):
    assert named(None, variant, moves) == lesson


@pytest.mark.parametrize("last", ["wins", "loses"])
@pytest.mark.parametrize("rule_set", ["game-1", "game-2", "game-3", "classic"])
def test_an_idea_named_without_the_solver_wins(solvers, monkeypatch, rule_set, last):
    monkeypatch.setattr("bot.features.lessons.courses.tactix_course._MOST_CHIPS", 0)
    rules = rules_for(f"tactix:{rule_set}:{last}:3x4")
    values = [
        value
        for position in random_positions(rules, 15)
        for move, value in solvers.solver(rules).score(position).items()
        if idea_of(None, rules, position, move)
    ]
    assert set(values) == {Value.WIN}


def test_parity_is_named_only_where_every_new_pair_is_the_movers(solvers):
    rules = rules_for("ntt:3")
    solver, owners = solvers.solver(rules), set()
    for position in random_positions(rules, 30):
        for move in solver.solve(position).best:
            lesson = idea_of(solver, rules, position, move)
            if lesson and lesson.id == "parity":
                for line in open_lines(bytes(rules.play(position, move).cells), 1):
                    if rules.index(move.cell) in line.line:
                        owners.add((move.number % 2, line.need % 2))
    assert owners == {(0, 0), (1, 1)}


def test_a_double_threat_named_without_the_solver_wins(solvers, monkeypatch):
    monkeypatch.setattr("bot.features.lessons.courses.ntt_course._MOST_EMPTY_CELLS", 0)
    rules = rules_for("ntt:3")
    values = [
        value
        for position in random_positions(rules, 60)
        for move, value in solvers.solver(rules).score(position).items()
        if idea_of(None, rules, position, move)
    ]
    assert set(values) == {Value.WIN}
