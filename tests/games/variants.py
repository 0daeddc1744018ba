"""The variants that every test of the rules runs over."""

from itertools import product
from random import Random

from bot.games import GAMES
from bot.games.shapes import SHAPES
from bot.games.taking import WITHOUT_DICE, Last

BOARDS = ("1x2", "6x1", "3x3", "4x4", "4x5", "6x6", *SHAPES, "random", "oo.o/oooo/o.oo")


def variant(game, **options):
    return GAMES[game].variant(options, Random(0))


VARIANTS = [
    *(variant("ntt", size=size) for size in (3, 4)),
    *(
        variant("tactix", rules=rule_set, last=last, board=board)
        for rule_set, last, board in product(WITHOUT_DICE, Last, BOARDS)
    ),
    *(variant("nim", rules=rule_set, last=last) for rule_set, last in product(WITHOUT_DICE, Last)),
    *(variant("nim", last=last, piles=piles) for last in Last for piles in ("1", "25 1 9 9 4")),
    *(variant("nim", rules=rule_set, piles=2) for rule_set in ("game-1", "game-2", "game-3")),
]


def random_match(rules, seed):
    """The moves of a whole match. ``random()`` alone is stable across versions of Python."""
    rng, position, played = Random(f"{rules.key} {seed}"), rules.start(), []
    while moves := rules.moves(position):
        played.append(moves[int(rng.random() * len(moves))])
        position = rules.play(position, played[-1])
    return played
