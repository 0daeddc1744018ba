"""Builds the 4×4 opening book with the project's own search."""

from collections.abc import Callable
from pathlib import Path

from bot.engine.ntt.boards import Board, Placement, canonical, distinct_children
from bot.engine.ntt.book import EMPTY, FILE_NAME, Book
from bot.engine.ntt.deepening import Goal
from bot.engine.ntt.rectangles import fillings, rectangles, slowest
from bot.engine.ntt.search import SMALLEST_TABLE, WIN, Search, new_table

EASY_NODES = 100_000
"""A win that a search from nothing finds within this many nodes needs no entry."""
_TABLE = 2**27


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


def hard_cases(rectangle: Board) -> dict[Board, Placement]:
    return slowest(fillings(rectangle))


def strategy(board: Board) -> dict[Board, Placement]:
    """The entries that Even needs to win from a position in which it is to move."""
    search = Search(new_table(_TABLE))
    goal = Goal(search, board, WIN)
    if not goal.pursue(search.left):
        raise ValueError(f"Even has no forced win in {list(board)}")
    entries: dict[Board, Placement] = {}
    _record(goal, entries)
    return entries


def _record(goal: Goal, entries: dict[Board, Placement]) -> None:
    _enter(goal.board, goal.move, entries)
    for answer in goal.answers:
        if answer.board.count(0) > 12 or _is_hard(answer.board):
            _record(answer, entries)


def _is_hard(board: Board) -> bool:
    return not Search(new_table(SMALLEST_TABLE), EASY_NODES).reaches(board, WIN)[0]


def _enter(board: Board, move: Placement, entries: dict[Board, Placement]) -> None:
    image, cells = canonical(board)
    entries.setdefault(image, (cells.index(move[0]), move[1]))
