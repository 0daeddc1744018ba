"""Where NTT puzzles are found: the emptier the board and the longer the win, the harder."""

from functools import partial
from random import Random

from bot.engine.puzzles import Candidate, Recipe
from bot.games.ntt import Ntt, NttMove, NttPosition, NttRules
from bot.games.players import Level
from bot.games.rules import Options

# For each size: how many numbers are placed, and whether the win takes just two moves.
_KINDS = {
    (3, Level.EASY): ((5, 6), True),
    (3, Level.MEDIUM): ((3, 4, 4, 4), True),
    (3, Level.HARD): ((4,), False),
    (4, Level.EASY): ((11, 12), True),
    (4, Level.MEDIUM): ((8, 9), True),
    (4, Level.HARD): ((8, 9), False),
}


def recipe(level: Level, options: Options) -> Recipe:
    rules = Ntt().variant(options, Random(0))
    counts, in_two = _KINDS[rules.size, level]
    return Recipe(partial(_draw, rules, counts), in_two)


def _draw(rules: NttRules, counts: tuple[int, ...], rng: Random) -> Candidate:
    count, indexes = rng.choice(counts), range(rules.size**2)
    numbers = [0] * count
    numbers[0::2] = rng.sample(range(1, len(indexes) + 1, 2), (count + 1) // 2)
    numbers[1::2] = rng.sample(range(2, len(indexes) + 1, 2), count // 2)
    while True:
        placed = dict(zip(rng.sample(indexes, count), numbers, strict=True))
        if not rules.winning_lines(NttPosition(tuple(placed.get(i, 0) for i in indexes))):
            return rules, [NttMove(rules.cell(i), number) for i, number in placed.items()]
