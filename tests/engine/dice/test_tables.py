from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from bot.engine.dice.nim_table import NimTable
from bot.engine.dice.tactix_table import TactixTable
from bot.games.grid import cells_of, chips_of
from bot.games.nim import NimPosition
from bot.games.shapes import read_shape
from bot.games.tactix import TactixPosition
from tests.engine.dice.oracle import nim_chance, tactix_chance

either_ending = pytest.mark.parametrize("misere", [False, True])


@either_ending
@pytest.mark.parametrize(
    "board", ["o", "1x6", "6x1", "3x3", "oo.ooo/.o..o./.o...o", ".....o/....../oooo.o/o....o"]
)
def test_every_subset_of_a_small_board_has_the_exact_chance(board, misere):
    chips = read_shape(board).chips
    table = TactixTable(chips, misere)
    for count in range(chips.bit_count() + 1):
        for cells in combinations(cells_of(chips), count):
            assert table.chance(TactixPosition(chips_of(cells))) == float(
                tactix_chance(frozenset(cells), misere)
            )


@either_ending
@pytest.mark.parametrize("board", ["cross", "5x4"])
def test_subsets_of_twenty_chips_have_the_exact_chance(board, misere):
    chips, rng = read_shape(board).chips, Random(1)
    table = TactixTable(chips, misere)
    for _ in range(8):
        cells = rng.sample(cells_of(chips), 8)
        assert table.chance(TactixPosition(chips_of(cells))) == float(
            tactix_chance(frozenset(cells), misere)
        )


@either_ending
def test_nim_chances_agree_with_fractions(misere):
    table = NimTable(misere)
    for piles in [*combinations_with_replacement(range(5), 5), (25,), (25, 24), (2, 25, 0, 1, 1)]:
        assert table.chance(NimPosition(piles)) == pytest.approx(
            float(nim_chance(piles, misere)), abs=1e-14
        )


@pytest.mark.parametrize(
    ("misere", "chances"),
    [(False, [0.465021, 0.517248, 0.503429]), (True, [0.486054, 0.504479, 0.504801])],
)
def test_the_standard_starts_are_nearly_even(misere, chances):
    boards = [read_shape(size).chips for size in ("4x4", "4x5")]
    found = [TactixTable(chips, misere).chance(TactixPosition(chips)) for chips in boards]
    assert [*found, NimTable(misere).chance(NimPosition((3, 5, 7)))] == pytest.approx(
        chances, abs=1e-6
    )
