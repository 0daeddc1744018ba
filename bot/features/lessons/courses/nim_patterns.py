"""What a move in Nim or a pile game does, in the terms of the course, and its exercises."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, cast

from bot.engine.nim.reasons import is_paired
from bot.engine.nim.theorems import TERMS, binary_sum
from bot.features.lessons.courses.study import Pattern, Setup, Study
from bot.games import rules_for
from bot.games.nim import NimMove, NimRules
from bot.games.rules import replay
from bot.games.taking import Last, RuleSet, Taking

Piles = tuple[int, ...]


def _taking(study: Study) -> Taking:
    return cast(NimRules, study.rules).taking


def _leaves(rule_set: RuleSet, last: Last, test: Callable[[Piles], bool]) -> Pattern:
    """Under these rules, the move leaves some chips, and the piles pass ``test``."""

    def fits(study: Study, move: NimMove) -> bool:
        piles = study.after(move).piles
        return _taking(study) == Taking(rule_set, last) and any(piles) and test(piles)

    return fits


def _takes_smallest_part(rule_set: RuleSet) -> Pattern:
    def fits(study: Study, move: NimMove) -> bool:
        if _taking(study) != Taking(rule_set, Last.WINS) or len(study.position.piles) > 1:
            return False
        return move.take == TERMS[rule_set](study.position.piles[0])[-1]

    return fits


def _odd_singles(piles: Piles) -> bool:
    return max(piles) == 1 and sum(piles) % 2 == 1


def _misere_plan(piles: Piles) -> bool:
    return _odd_singles(piles) or (max(piles) > 1 and binary_sum(piles) == 0)


def unequal_piles(study: Study, move: NimMove) -> bool:
    return not is_paired(study.after(move).piles)


equal_piles = _leaves(RuleSet.CLASSIC, Last.WINS, is_paired)
multiple_of_four = _leaves(
    RuleSet.GAME_1, Last.WINS, lambda piles: len(piles) == 1 and piles[0] % 4 == 0
)
even_columns = _leaves(RuleSet.CLASSIC, Last.WINS, lambda piles: not binary_sum(piles))
misere_plan = _leaves(RuleSet.CLASSIC, Last.LOSES, _misere_plan)
odd_singles = _leaves(RuleSet.CLASSIC, Last.LOSES, _odd_singles)
lowest_bit = _takes_smallest_part(RuleSet.GAME_2)
smallest_fibonacci = _takes_smallest_part(RuleSet.GAME_3)


_LARGEST_PRESET_TAKE = 8
"""Taken chips stay in the picture, and many more would crowd out the pile."""


@dataclass(frozen=True, slots=True)
class Piled:
    """Nim with one of ``counts`` piles, drawn from ``sizes``, after one of ``lengths`` moves."""

    rules: str
    counts: tuple[int, ...]
    sizes: tuple[int, ...]
    lengths: tuple[int, ...] = (0,)

    def __call__(self, rng: Random) -> Setup:
        piles = rng.choices(self.sizes, k=rng.choice(self.counts))
        rules = rules_for(f"{self.rules}:{','.join(map(str, piles))}")
        moves: list[Any] = []
        for _ in range(rng.choice(self.lengths)):
            legal = rules.moves(replay(rules, moves)[-1])
            moves.append(rng.choice([move for move in legal if move.take <= _LARGEST_PRESET_TAKE]))
        return Setup(rules, tuple(moves))
