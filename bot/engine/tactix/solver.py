"""The TacTix solver: values, the three levels and the reasons."""

from collections.abc import Sequence
from functools import partial
from random import Random

from bot.engine import books
from bot.engine.solver import SolverFor
from bot.engine.tactix import reasons
from bot.engine.tactix.cache import Cache
from bot.engine.tactix.insight import Foresight, is_mirrored, wins_by_theorem
from bot.engine.tactix.prover import Prover
from bot.engine.taking import (
    THROWS_AWAY_THE_WIN,
    easy_move,
    explain_defence,
    medium_move,
    solution,
    wins_by_parity,
)
from bot.games.analysis import Explanation, Solution, Value
from bot.games.grid import Run
from bot.games.players import Level
from bot.games.tactix import TactixPosition, TactixRules

_DEFENCES_WEIGHED = 12
"""With no table to count replies in, Hard weighs this many of its shortest takes."""


class TactixSolver:
    def __init__(self, rules: TactixRules, cache: Cache) -> None:
        self._rules = rules
        self._taking = rules.taking
        self._cache = cache
        self._prover = Prover(rules, cache)

    def is_quick(self, position: TactixPosition) -> bool:
        return self._cache.is_quick(self._taking, position.chips)

    def solve(self, position: TactixPosition) -> Solution[Run]:
        found = self._solve(position)
        if found.exact:
            return found
        return Solution(found.value, (self._most_testing(position, found.best, Random(0)),))

    def score(self, position: TactixPosition) -> dict[Run, Value]:
        return self._values(position, one_win=False)

    def choose(self, position: TactixPosition, level: Level, rng: Random) -> Run:
        chips, moves = position.chips, self._rules.moves(position)
        if level is Level.EASY:
            return easy_move({move: move.length for move in moves}, rng)
        if level is Level.MEDIUM:
            return medium_move(
                {move: move.length for move in moves},
                chips.bit_count(),
                Foresight(self._taking, chips).wins,
                lambda move: self._glance(chips ^ move.chips, move.length),
                rng,
            )
        found = self._solve(position)
        if found.value is not Value.WIN:
            return self._most_testing(position, found.best or moves, rng)
        # A win by a theorem comes first: it can be followed up however little memory there is.
        plain = [move for move in found.best if wins_by_theorem(self._taking, chips, move)]
        return max(plain or found.best, key=lambda move: (move.length, rng.random()))

    def explain(self, position: TactixPosition, move: Run) -> Explanation:
        chips, after = position.chips, self._rules.play(position, move)
        if reason := reasons.explain_by_pattern(self._taking, chips, move):
            return reason
        value = self._prover.values(chips, [move])[move]
        if value is Value.UNKNOWN:
            return reasons.UNPROVED
        if value is Value.WIN:
            moves = self._rules.moves(position)
            values = list(self._prover.known(chips, moves).values())
            wins = None if Value.UNKNOWN in values else values.count(Value.WIN)
            replies = len(self._rules.moves(after))
            return reasons.explain_by_proof(wins, len(moves), replies, self._example(after))
        before = self._solve(position).value
        if before is not Value.LOSS:
            return THROWS_AWAY_THE_WIN if before is Value.WIN else reasons.LOSING
        counts = self._prover.winning_replies(chips, [move])
        return explain_defence(*counts[0]) if counts else reasons.LOST

    def _glance(self, left: int, taken: int) -> bool | None:
        """Medium trusts a mirror under either ending, as people do, though it proves only one."""
        parity = wins_by_parity(self._taking, taken, left.bit_count())
        return parity if parity is not None else is_mirrored(left) or None

    def _solve(self, position: TactixPosition) -> Solution[Run]:
        return solution(self._taking, self._values(position, one_win=True))

    def _values(self, position: TactixPosition, one_win: bool) -> dict[Run, Value]:
        chips, moves = position.chips, self._rules.moves(position)
        if not moves:
            return {}
        # Every move of a lost position loses, so a known loss saves building a large table.
        if not self.is_quick(position) and self._prover.is_known_loss(chips):
            return dict.fromkeys(moves, Value.LOSS)
        return self._prover.values(chips, moves, one_win)

    def _most_testing(self, position: TactixPosition, moves: Sequence[Run], rng: Random) -> Run:
        """The move after which the smallest share of the replies is known to win."""
        counts = self._prover.winning_replies(position.chips, moves)
        if counts is None:
            moves = sorted(moves, key=lambda move: (move.length, rng.random()))[:_DEFENCES_WEIGHED]
            counts = [self._known_replies(self._rules.play(position, move)) for move in moves]
        ease = [winning / replies if replies else 1 for winning, replies in counts]
        ranked = zip(ease, moves, strict=True)
        return min(ranked, key=lambda pair: (pair[0], pair[1].length, rng.random()))[1]

    def _known_replies(self, after: TactixPosition) -> tuple[int, int]:
        values = list(self._prover.known(after.chips, self._rules.moves(after)).values())
        return values.count(Value.WIN), len(values)

    def _example(self, after: TactixPosition) -> tuple[Run, Run] | None:
        """Their longest reply to which a winning answer is at hand, and that answer."""
        for reply in sorted(self._rules.moves(after), key=lambda run: -run.length):
            then = self._rules.play(after, reply)
            if not then.chips:
                continue
            for answer, value in self._prover.known(then.chips, self._rules.moves(then)).items():
                if value is Value.WIN:
                    return reply, answer
        return None


def create(memory: int) -> SolverFor:
    return partial(TactixSolver, cache=Cache(memory * 3 // 4, books.FOLDER))
