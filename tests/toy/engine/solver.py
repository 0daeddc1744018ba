"""Whoever faces a multiple of four digits has lost."""

from bot.games.analysis import Explanation, Solution, Value
from bot.games.players import Level
from bot.text import msg


class NibbleSolver:
    def __init__(self, rules):
        self._rules = rules

    def is_quick(self, position):
        return True

    def solve(self, position):
        spare = len(position.digits) % 4
        return Solution(Value.WIN, (spare,)) if spare else Solution(Value.LOSS, ())

    def score(self, position):
        best = self.solve(position).best
        return {m: Value.WIN if m in best else Value.LOSS for m in self._rules.moves(position)}

    def choose(self, position, level, rng):
        best = self.solve(position).best if level is Level.HARD else ()
        return rng.choice(best or self._rules.moves(position))

    def explain(self, position, move):
        return Explanation(msg("Count the digits in fours."))


def create(memory):
    return NibbleSolver
