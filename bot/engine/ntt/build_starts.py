"""Builds the book of fresh starts with the project's own search.

On 3×3 it tries every position. On 4×4 it draws seeded ones until it has enough.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from bot.engine.ntt.boards import Board, after, placed, placements
from bot.engine.ntt.kernel import Words
from bot.engine.ntt.search import DRAW, SMALLEST_TABLE, WIN, Search, new_table
from bot.engine.ntt.starts import write_starts
from bot.engine.ntt.tactics import safe_moves, wins
from bot.games.analysis import Value
from bot.games.ntt import NttPosition, NttRules

# The size, the numbers placed, the mover's value, and how many are wanted, if not all.
_CHAPTERS = (
    (3, 1, Value.DRAW, None),
    (3, 2, Value.DRAW, None),
    (3, 3, Value.DRAW, None),
    (3, 2, Value.WIN, None),
    (3, 3, Value.WIN, None),
    (3, 4, Value.WIN, None),
    (4, 4, Value.DRAW, 200),
    (4, 5, Value.WIN, 60),
    (4, 6, Value.WIN, 60),
)
_PROOF_NODES = 1_000_000
"""Far inside the live budget, so that Hard, hints and reviews are exact from the first move."""
_MISTAKE_NODES = 6_000
"""A move counts as a mistake only if a search this short proves it."""


def build(folder: Path, work: Path, progress: Callable[[int, int], None]) -> None:
    """Writes the book into ``folder``. It is too quick to need ``work``."""
    starts: dict[Board, Value] = {}
    for done, (size, count, value, wanted) in enumerate(_CHAPTERS):
        progress(done, len(_CHAPTERS))
        starts.update(dict.fromkeys(islice(find(size, count, value), wanted), value))
    write_starts(folder, starts)
    progress(len(_CHAPTERS), len(_CHAPTERS))


def find(size: int, count: int, value: Value) -> Iterator[Board]:
    """The starts of that value with ``count`` numbers placed. On 4×4 they never run out."""
    rules, seen = NttRules(size), set()
    table = new_table(SMALLEST_TABLE if size == 3 else 2**25)
    suits = _is_tricky_draw if value is Value.DRAW else _is_narrow_win
    for board in _every_board(bytes(9), count) if size == 3 else _random_boards(count):
        image = rules.fingerprint(NttPosition(tuple(board)))
        if image not in seen:
            seen.add(image)
            if not wins(board) and suits(table, board):
                yield board


def _every_board(board: Board, count: int) -> Iterator[Board]:
    if placed(board) == count:
        yield board
    else:
        for move in safe_moves(board):
            yield from _every_board(after(board, move), count)


def _random_boards(count: int) -> Iterator[Board]:
    rng = Random(count)
    while True:
        board = bytes(16)
        while placed(board) < count and (moves := safe_moves(board)):
            board = after(board, rng.choice(moves))
        if placed(board) == count:
            yield board


def _is_tricky_draw(table: Words, board: Board) -> bool:
    """Half of all moves lose, and so do a quarter of those that leave no line to complete."""
    moves, safe = len(placements(board)), len(safe_moves(board))
    hidden = _hidden_mistakes(table, board, DRAW)
    if 4 * hidden < safe or 2 * (moves - safe + hidden) < moves:
        return False
    search = Search(table, _PROOF_NODES)
    return search.reaches(board, WIN)[0] is False and search.reaches(board, DRAW)[0] is True


def _is_narrow_win(table: Words, board: Board) -> bool:
    """The win takes three moves or more, and half of the safe moves throw it away.

    On 3×3, Even has just four such wins, so there two moves are enough.
    """
    search = Search(table, _PROOF_NODES)
    even_on_3x3 = len(board) == 9 and placed(board) % 2
    if not even_on_3x3 and search.reaches(board, board.count(0) - 2)[0] is not False:
        return False
    if not search.reaches(board, WIN)[0]:
        return False
    return 2 * _hidden_mistakes(table, board, WIN) >= len(safe_moves(board))


def _hidden_mistakes(table: Words, board: Board, bound: int) -> int:
    """How many safe moves are proved to fall short of ``bound``."""
    return sum(
        Search(table, _MISTAKE_NODES).reaches(after(board, move), 1 - bound)[0] is True
        for move in safe_moves(board)
    )
