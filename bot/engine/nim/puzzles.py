"""Where Nim puzzles are found: the more piles and binary digits, the harder."""

from collections.abc import Iterator
from functools import partial
from random import Random

from bot.domain.players import Level
from bot.engine.puzzles import Candidate, Family
from bot.games.nim import NimMove, NimRules
from bot.games.rules import Options
from bot.games.taking import Last, RuleSet, Taking

# How many piles, and the size of the largest.
_CLASSIC = (
    (Level.EASY, 2, range(4, 8)),
    (Level.EASY, 3, range(3, 6)),
    (Level.MEDIUM, 3, range(10, 20)),
    (Level.MEDIUM, 4, range(8, 10)),
    (Level.HARD, 4, range(10, 21)),
    (Level.HARD, 5, range(9, 20)),
)
_ONE_PILE = (
    (Level.EASY, RuleSet.GAME_1, range(6, 16)),
    (Level.MEDIUM, RuleSet.GAME_2, range(10, 34)),
    (Level.MEDIUM, RuleSet.GAME_3, range(9, 21)),
    (Level.HARD, RuleSet.GAME_3, range(21, 45)),
)


def families(options: Options) -> Iterator[Family]:
    for level, count, sizes in _CLASSIC:
        for largest in sizes:
            yield Family(level, partial(_draw_piles, count, largest))
    for level, rule_set, sizes in _ONE_PILE:
        for last in Last:
            yield Family(level, partial(_draw_pile, Taking(rule_set, last), sizes))


def _draw_piles(count: int, largest: int, rng: Random) -> Candidate:
    # Two equal piles cancel out, which would leave an easier puzzle.
    piles = (*sorted(rng.sample(range(1, largest), count - 1)), largest)
    return NimRules(piles, Taking(RuleSet.CLASSIC, rng.choice(list(Last)))), []


def _draw_pile(taking: Taking, sizes: range, rng: Random) -> Candidate:
    """In games 2 and 3, a preset move sets the limit."""
    if taking.rule_set is RuleSet.GAME_2:
        # At the other parity, taking 1 wins, and then neither side ever has a choice.
        sizes = sizes[(sizes.start + taking.misere) % 2 :: 2]
    size = rng.choice(sizes)
    if not taking.factor:
        return NimRules((size,), taking), []
    taken = rng.randint(2, 12 // taking.factor)
    return NimRules((size + taken,), taking), [NimMove(0, taken)]
