"""Who wins a pile game, by the theorems wherever there is one.

Nim is C. L. Bouton's (1901). On one pile under the losing ending, nobody takes the last chip
by choice, so the contest is for the one before it: the normal game on a pile of one chip fewer.
"""

from functools import reduce
from operator import xor

from bot.engine.nim.table import smallest_winning_take
from bot.games.nim import NimPosition
from bot.games.taking import RuleSet, Taking


def binary_sum(piles: tuple[int, ...]) -> int:
    """Bit n is set when binary column n of the pile sizes has an odd sum."""
    return reduce(xor, piles)


def binary_terms(number: int) -> list[int]:
    """The powers of two that add up to ``number``, largest first."""
    return [1 << place for place in reversed(range(number.bit_length())) if number >> place & 1]


def fibonacci_terms(number: int) -> list[int]:
    """The Fibonacci numbers, no two consecutive, that add up to ``number``, largest first."""
    series = [1, 2]
    while series[-1] < number:
        series.append(series[-1] + series[-2])
    terms = []
    for term in reversed(series):
        if term <= number:
            terms.append(term)
            number -= term
    return terms


TERMS = {RuleSet.GAME_2: binary_terms, RuleSet.GAME_3: fibonacci_terms}
"""The last term of a pile is the smallest take that wins it."""


def is_lost(taking: Taking, position: NimPosition) -> bool:
    """Whether the mover loses against perfect play."""
    chips = sum(position.piles)
    if chips == 0:
        return not taking.misere
    if not taking.factor:
        # In game 1 a pile plays like a classic one of its remainder after dividing by 4.
        fours = taking.rule_set is RuleSet.GAME_1
        piles = tuple(n % 4 for n in position.piles) if fours else position.piles
        return binary_sum(piles) == (taking.misere and max(piles) <= 1)
    most = taking.most(position.limit, chips)
    if chips > max(position.piles):
        return most < smallest_winning_take(taking, position.piles)
    contested = chips - taking.misere
    return contested == 0 or most < TERMS[taking.rule_set](contested)[-1]
