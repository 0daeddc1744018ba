"""Dice chances in fractions, straight from the definition."""

import json
from fractions import Fraction
from functools import cache
from pathlib import Path

REFERENCE = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "reference" / "dice.jsonl").read_text().splitlines()
]


def _before_the_roll(options, misere):
    """``options(roll)`` gives the opponent's chance after each move that the roll allows."""
    if not options(1):
        return Fraction(misere)
    return sum(1 - min(options(roll)) for roll in (1, 2, 3)) / 3


@cache
def nim_chance(piles, misere):
    def options(roll):
        return [
            nim_chance(tuple(sorted((*piles[:i], chips - take, *piles[i + 1 :]))), misere)
            for i, chips in enumerate(piles)
            for take in range(1, min(chips, roll) + 1)
        ]

    return _before_the_roll(options, misere)


@cache
def tactix_chance(cells, misere):
    """``cells`` is a frozenset of (row, column)."""

    def options(roll):
        takes = [
            {(row + down * i, column + across * i) for i in range(length)}
            for row, column in cells
            for down, across in ((0, 1), (1, 0))
            for length in range(1, roll + 1)
        ]
        return [tactix_chance(cells - take, misere) for take in takes if take <= cells]

    return _before_the_roll(options, misere)
