"""Where Nim puzzles are found: the more piles and binary digits, the harder."""

from functools import partial
from random import Random

from bot.engine.puzzles import Candidate, Recipe
from bot.games.nim import LARGEST_PILE, NimMove, NimRules
from bot.games.players import Level
from bot.games.rules import Options
from bot.games.taking import Last, RuleSet, Taking

# The rule set, how many piles, and their sizes.
_KINDS = {
    Level.EASY: (
        (RuleSet.CLASSIC, 2, range(2, 10)),
        (RuleSet.CLASSIC, 3, range(1, 6)),
        (RuleSet.GAME_1, 1, range(6, 16)),
    ),
    Level.MEDIUM: (
        (RuleSet.CLASSIC, 3, range(2, 20)),
        (RuleSet.GAME_2, 1, range(10, 25)),
        (RuleSet.GAME_3, 1, range(9, 25)),
    ),
    Level.HARD: (
        (RuleSet.CLASSIC, 4, range(3, 24)),
        (RuleSet.CLASSIC, 5, range(2, 20)),
        (RuleSet.GAME_3, 1, range(25, 55)),
    ),
}


def recipe(level: Level, options: Options) -> Recipe:
    return Recipe(
        partial(_draw, level),
        draw_daily=partial(_draw_short, level),
        longest=lambda now: sum(now.piles),
    )


def _draw_short(level: Level, rng: Random) -> Candidate:
    """A defence can take a chip at a time, so only one pile may be large."""
    count = rng.randint(4, 5) if level is Level.HARD else rng.randint(1, 3)
    if count == 1:
        return _draw(level, rng)
    piles = [*rng.choices(range(1, 6), k=count - 1), rng.randint(1, LARGEST_PILE)]
    rng.shuffle(piles)
    return NimRules(tuple(piles), Taking(RuleSet.CLASSIC, rng.choice(list(Last)))), []


def _draw(level: Level, rng: Random) -> Candidate:
    """In games 2 and 3, a preset move sets the limit."""
    rule_set, count, sizes = rng.choice(_KINDS[level])
    taking = Taking(rule_set, rng.choice(list(Last)))
    if rule_set is RuleSet.GAME_2:
        # At the other parity, taking 1 wins, and then neither side ever has a choice.
        sizes = sizes[(sizes.start + taking.misere) % 2 :: 2]
    piles = sorted(rng.sample(sizes, count))  # Two equal piles would cancel out.
    if not taking.factor:
        return NimRules(tuple(piles), taking), []
    taken = rng.randint(2, 12 // taking.factor)
    return NimRules((piles[0] + taken,), taking), [NimMove(0, taken)]
