"""The default boards need no compiled code, nor do Easy and Medium on any."""

import subprocess
import sys
from random import Random

from bot.engine import coach
from bot.engine.puzzles import practice_puzzle
from bot.engine.starts import fresh_start, winnable_start
from bot.engine.worker import SolversWithWorker
from bot.features.ladder.opponents import RUNGS, opponent
from bot.features.ladder.rules import Rung
from bot.features.ladder.starts import find_start
from bot.features.lessons.courses.catalogue import COURSES, Place
from bot.features.lessons.courses.tutor import idea_of, judge, task
from bot.features.puzzles.grading import Stock
from bot.games import GAMES
from bot.games.players import Level


def play(solver, rules, level, rng):
    position, moves = rules.start(), []
    while not rules.result(position):
        moves.append(solver.choose(position, level, rng))
        position = rules.play(position, moves[-1])
    return moves


def take_the_course(solvers, name):
    """Every step of each lesson, and its first exercise."""
    for lesson in COURSES[name].lessons:
        for number in range(len(lesson.steps) + 1):
            shown = task(solvers, place := Place(lesson, number))
            assert judge(solvers, place, shown.answer).right
            idea_of(solvers.solver(shown.rules), shown.rules, shown.position, shown.answer)


def climb_the_ladder(solvers, name, rng):
    for number in range(1, RUNGS + 1):
        setup, _ = find_start(solvers, name, opponent(name, number).starts, (), rng)
        rules, position = setup.rules, setup.position
        while not rules.result(position):
            move = Rung(number).choose(solvers.solver(rules), rules, position, Level.HARD, rng)
            position = rules.play(position, move)


def everyday_play():
    solvers, rng = SolversWithWorker(64), Random(0)
    solvers.warm_up()
    for name, game in GAMES.items():
        rules = game.variant({}, rng)
        solver = solvers.solver(rules)
        coach.hint(solver, rules.start(), rng)
        fresh_start(solvers, rules, rng, ())
        winnable_start(solvers, rules, None, rng, ())
        for level in Level:
            coach.review(solver, rules, play(solver, rules, level, rng))
            practice_puzzle(solvers, name, level, rng, {})
        take_the_course(solvers, name)
        climb_the_ladder(solvers, name, rng)
        for rating in (1000, 1800):
            Stock(solvers, name).near(rating, (), rng)
    for name in ("tactix", "nim"):
        rules = GAMES[name].variant({"rules": "dice"}, rng)
        coach.hint(solvers.solver(rules), rules.rolled(rules.start(), 2), rng)
    for rules in (
        GAMES["ntt"].variant({"size": 4}, rng),
        GAMES["tactix"].variant({"board": "6x6"}, rng),
    ):
        for level in (Level.EASY, Level.MEDIUM):
            play(solvers.solver(rules), rules, level, rng)
    print(solvers.worker, "numba" in sys.modules)


def test_everyday_play_loads_no_numba_and_starts_no_worker():
    script = "from tests.engine.test_everyday import *; everyday_play()"
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"None", b"False"]
