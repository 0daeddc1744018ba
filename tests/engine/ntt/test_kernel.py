"""The kernel counts the replies to 15 and 16 in the top byte of a word, where the sign is."""

from bot.engine.ntt.boards import after
from bot.engine.ntt.search import SMALLEST_TABLE, WIN, Search, new_table
from bot.engine.ntt.tactics import safe_moves, wins
from tests.engine.ntt.oracle import LARGE, positions

ANY_SCORE = -16


def test_no_opening_wins_without_a_search():
    assert Search(new_table(SMALLEST_TABLE)).reaches(bytes(16), WIN, nodes=1)[0] is None


def test_move_tried_first_leaves_the_fewest_safe_replies():
    numbers = set()
    for position in (p for placed in range(2, 8) for p in positions(LARGE, placed, 6)):
        board = bytes(position.cells)
        if not wins(board) and safe_moves(board):
            replies = {move: len(safe_moves(after(board, move))) for move in safe_moves(board)}
            _, first = Search(new_table(SMALLEST_TABLE)).reaches(board, ANY_SCORE)
            assert replies[first] == min(replies.values())
            numbers.add(first[1])
    assert {15, 16} <= numbers
