"""The solver of Nim and the pile games. Every answer is exact."""

from random import Random

from bot.engine.nim.reasons import explain_win, is_paired
from bot.engine.nim.theorems import is_lost
from bot.engine.solver import SolverFor
from bot.engine.taking import (
    THROWS_AWAY_THE_WIN,
    easy_move,
    explain_defence,
    medium_move,
    solution,
    wins_by_parity,
)
from bot.games.analysis import Explanation, Solution, Value
from bot.games.nim import NimMove, NimPosition, NimRules
from bot.games.players import Level

_DEFENCES_WEIGHED = 3
"""In a lost position Hard weighs takes up to this size. Larger ones only shorten the match."""


class NimSolver:
    def __init__(self, rules: NimRules) -> None:
        self._rules = rules

    def is_quick(self, position: NimPosition) -> bool:
        return not self._rules.taking.factor or sum(map(bool, position.piles)) <= 3

    def solve(self, position: NimPosition) -> Solution[NimMove]:
        return solution(self._rules.taking, self.score(position))

    def score(self, position: NimPosition) -> dict[NimMove, Value]:
        return {
            move: Value.WIN if self._wins(position, move) else Value.LOSS
            for move in self._rules.moves(position)
        }

    def choose(self, position: NimPosition, level: Level, rng: Random) -> NimMove:
        takes = {move: move.take for move in self._rules.moves(position)}
        if level is Level.EASY:
            return easy_move(takes, rng)
        if level is Level.MEDIUM:
            return medium_move(
                takes,
                sum(position.piles),
                lambda move: self._wins(position, move),
                lambda move: self._glance(self._rules.play(position, move), move.take),
                rng,
            )
        if best := self.solve(position).best:
            return max(best, key=lambda move: (move.take, rng.random()))
        return min(
            (move for move in takes if move.take <= _DEFENCES_WEIGHED),
            key=lambda move: (self._ease(position, move), move.take, rng.random()),
        )

    def explain(self, position: NimPosition, move: NimMove) -> Explanation:
        after = self._rules.play(position, move)
        if self._wins(position, move):
            return explain_win(self._rules.taking, move.take, after)
        if not is_lost(self._rules.taking, position):
            return THROWS_AWAY_THE_WIN
        return explain_defence(*self._winning_replies(after))

    def _glance(self, after: NimPosition, taken: int) -> bool | None:
        taking, left = self._rules.taking, sum(after.piles)
        if left - taking.misere <= min(max(after.piles), self._rules.most(after)):
            return False  # They could settle the match with one take.
        return is_paired(after.piles) or wins_by_parity(taking, taken, left)

    def _wins(self, position: NimPosition, move: NimMove) -> bool:
        return is_lost(self._rules.taking, self._rules.play(position, move))

    def _winning_replies(self, after: NimPosition) -> tuple[int, int]:
        replies = self._rules.moves(after)
        return sum(self._wins(after, reply) for reply in replies), len(replies)

    def _ease(self, position: NimPosition, move: NimMove) -> float:
        """The chance that a random reply to ``move`` keeps the opponent's win."""
        winning, replies = self._winning_replies(self._rules.play(position, move))
        return winning / replies if replies else 1


def create(memory: int) -> SolverFor:
    return NimSolver
