"""The tables of 3×3 and Medium's plain search for a trap, each against the kernel."""

from random import Random

import pytest

from bot.engine.ntt.boards import placements
from bot.engine.ntt.search import SMALLEST_TABLE, Search, Searched, new_table
from bot.engine.ntt.small import Tabled
from bot.engine.ntt.tactics import trap, winning_moves
from bot.games.players import Level
from tests.engine.ntt.oracle import LARGE, SMALL, positions


def boards(rules, counts):
    return [bytes(p.cells) for placed in counts for p in positions(rules, placed, 30)]


def test_the_tables_give_the_kernels_scores_and_slips():
    searched = Searched(new_table(SMALLEST_TABLE))
    for board in [bytes(9), *boards(SMALL, range(1, 9))]:
        moves = [move for move in placements(board) if move not in winning_moves(board)]
        assert Tabled().rate(board, moves) == searched.rate(board, moves)


@pytest.mark.parametrize(("rules", "counts"), [(SMALL, range(3, 9)), (LARGE, (6, 9, 12, 13, 14))])
def test_a_trap_is_found_just_where_the_kernel_finds_one(rules, counts):
    search, traps = Search(new_table(SMALLEST_TABLE)), 0
    for board in boards(rules, counts):
        found, move = search.reaches(board, max(board.count(0) - 2, 1))
        if winning := winning_moves(board):
            assert trap(board) in winning
        else:
            assert trap(board) == (move if found else None)
            traps += found
    assert traps


def test_medium_does_not_always_open_4x4_alike(large):
    assert len({large.choose(LARGE.start(), Level.MEDIUM, Random(n)) for n in range(5)}) > 1
