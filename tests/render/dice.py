"""A match with dice, for the picture tests."""

from dataclasses import replace
from functools import cache
from random import Random

from bot.engine import coach
from bot.engine.solvers import Solvers
from bot.games.players import Level
from bot.games.rules import ROLLS
from bot.render.scene import Scene
from tests.render.scenes import variant


@cache
def dice_match(game):
    """The rules; a live, a hinted, an analysed and a finished scene; and the review."""
    rules, rng = variant(game, rules="dice"), Random(4)
    solver, position, moves, rolls, live = Solvers().solver(rules), rules.start(), [], [], []
    while not rules.result(position):
        rolls.append(rng.choice(ROLLS))
        position = rules.rolled(position, rolls[-1])
        live.append(Scene(rules, position, tuple(moves)))
        moves.append(solver.choose(position, Level.EASY, rng))
        position = rules.play(position, moves[-1])
    solution = solver.solve(live[2].position)
    analysed = live[2].with_chances(solution.chances, solution.best)
    scenes = [live[2], replace(live[3], hint=moves[3]), analysed, Scene(rules, position, (*moves,))]
    return rules, scenes, coach.review(solver, rules, moves, rolls=rolls)
