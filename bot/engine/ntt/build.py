"""Builds the 4×4 opening book with the project's own search.

Besides Even's strategy, it holds the positions with four placed that cost the most search. The
slowest known have their numbers on the corners of a rectangle. It is soon clear that Odd cannot
win them, but telling a draw from a loss can take more than a live search is allowed.
"""

import heapq
from collections.abc import Callable, Iterable
from itertools import combinations, permutations, product
from pathlib import Path

from bot.engine.ntt.boards import NO_MOVE, Board, Placement, canonical, distinct_children
from bot.engine.ntt.book import EMPTY, FILE_NAME, Book
from bot.engine.ntt.deepening import Goal
from bot.engine.ntt.search import DRAW, SMALLEST_TABLE, WIN, Search, new_table

EASY_NODES = 100_000
"""A win that a search from nothing finds within this many nodes needs no entry."""
KEPT = 32
"""How many positions the book holds for each shape of rectangle."""
_OPENING_TABLE = 2**27
_RECTANGLE_TABLE = 2**25


def build(folder: Path, work: Path, progress: Callable[[int, int], None]) -> None:
    """Writes the book into ``folder``.

    It is proved in chapters, one for each opening and each shape of rectangle. A finished chapter
    is kept in ``work``, for a rerun to skip.
    """
    openings = sorted(canonical(board)[0] for _, board in distinct_children(EMPTY))
    chapters = [
        *((f"opening-{n:02}", strategy, board) for n, board in enumerate(openings)),
        *((f"rectangle-{n}", hard_cases, board) for n, board in enumerate(rectangles())),
    ]
    entries: dict[Board, Placement] = {}
    for done, (name, solve, board) in enumerate(chapters):
        progress(done, len(chapters))
        path = work / f"ntt-{name}.book"
        chapter = Book.read(path) if path.exists() else Book({})
        if not chapter.entries:
            chapter = Book(solve(board))
            chapter.write(path)
        entries.update(chapter.entries)
    Book(entries).write(folder / FILE_NAME)
    progress(len(chapters), len(chapters))


def strategy(board: Board) -> dict[Board, Placement]:
    """The entries that Even needs to win from a position in which it is to move."""
    search = Search(new_table(_OPENING_TABLE))
    goal = Goal(search, board, WIN)
    if not goal.pursue(search.left):
        raise ValueError(f"Even has no forced win in {list(board)}")
    entries: dict[Board, Placement] = {}
    _record(goal, entries)
    return entries


def _record(goal: Goal, entries: dict[Board, Placement]) -> None:
    image, cells = canonical(goal.board)
    entries.setdefault(image, (cells.index(goal.move[0]), goal.move[1]))
    for answer in goal.answers:
        if answer.board.count(0) > 12 or _is_hard(answer.board):
            _record(answer, entries)


def _is_hard(board: Board) -> bool:
    return not Search(new_table(SMALLEST_TABLE), EASY_NODES).reaches(board, WIN)[0]


def rectangles() -> list[Board]:
    """One for each set of symmetric images, with a 1 on each corner."""
    sides = list(combinations(range(4), 2))
    corners = (
        bytes(cell // 4 in rows and cell % 4 in columns for cell in range(16))
        for rows, columns in product(sides, sides)
    )
    return sorted({canonical(board)[0] for board in corners})


def hard_cases(rectangle: Board) -> dict[Board, Placement]:
    """The slowest of all the ways to put two odd and two even numbers on its corners."""
    boards = set()
    for odd, even in product(combinations(range(1, 17, 2), 2), combinations(range(2, 17, 2), 2)):
        for numbers in map(iter, permutations(odd + even)):
            boards.add(canonical(bytes(corner and next(numbers) for corner in rectangle))[0])
    return slowest(sorted(boards))


def slowest(boards: Iterable[Board]) -> dict[Board, Placement]:
    """Book entries for the ``KEPT`` draws and losses that take the most nodes to prove."""
    proved = []
    for board in boards:
        search = Search(new_table(_RECTANGLE_TABLE))
        if not search.reaches(board, WIN)[0]:
            draws, move = search.reaches(board, DRAW)
            proved.append((search.spent, board, move if draws else NO_MOVE))
    return {board: move for _, board, move in heapq.nlargest(KEPT, proved)}
