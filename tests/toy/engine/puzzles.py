from bot.engine.puzzles import Recipe
from tests.toy.rules import random_row

_LENGTHS = {"easy": (5,), "medium": (6, 7), "hard": (9, 10)}


def recipe(level, options):
    return Recipe(lambda rng: (random_row(rng, _LENGTHS[level]), ()))
