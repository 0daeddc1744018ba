"""Where NTT puzzles are found: the emptier the board and the longer the win, the harder."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations, zip_longest
from random import Random

from bot.domain.players import Level
from bot.engine.puzzles import Candidate, Family
from bot.games.ntt import Ntt, NttMove, NttPosition, NttRules
from bot.games.rules import Options

# How many numbers are placed, and whether the win takes two moves or longer.
_KINDS = {
    3: (
        (Level.EASY, 5, True),
        (Level.EASY, 6, True),
        (Level.MEDIUM, 4, True),
        (Level.HARD, 4, False),
        (Level.HARD, 3, False),
    ),
    4: (
        (Level.EASY, 11, True),
        (Level.EASY, 10, True),
        (Level.MEDIUM, 9, None),
        (Level.HARD, 8, False),
        (Level.HARD, 7, False),
    ),
}


def families(options: Options) -> Iterator[Family]:
    rules = Ntt().variant(options, Random(0))
    for level, placed, in_two in _KINDS[rules.size]:
        for odd, even in _number_sets(rules.size, placed):
            yield Family(level, partial(_draw, rules, odd, even), in_two)


def _number_sets(size: int, placed: int) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    for odd in combinations(range(1, size**2 + 1, 2), (placed + 1) // 2):
        for even in combinations(range(2, size**2 + 1, 2), placed // 2):
            # On 3×3, n -> 10 - n is a symmetry, so one set of each such pair stands for both.
            if size == 4 or sorted(odd + even) <= sorted(10 - n for n in odd + even):
                yield odd, even


def _draw(rules: NttRules, odd: tuple[int, ...], even: tuple[int, ...], rng: Random) -> Candidate:
    turns = zip_longest(rng.sample(odd, len(odd)), rng.sample(even, len(even)))
    numbers = [number for number in chain(*turns) if number]
    if rules.size == 3 and rng.random() < 0.5:
        numbers = [10 - number for number in numbers]
    indexes = range(rules.size**2)
    while True:
        placed = dict(zip(rng.sample(indexes, len(numbers)), numbers, strict=True))
        if not rules.winning_lines(NttPosition(tuple(placed.get(i, 0) for i in indexes))):
            return rules, [NttMove(rules.cell(i), number) for i, number in placed.items()]
