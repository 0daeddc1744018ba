"""The opening of 4×4: Even's winning strategy, and the positions that a search finds hardest.

The payload is a sorted run of entries:

    bytes 0..15   the board, row by row, 0 for an empty cell; of its 32 symmetric images, the
                  greatest in byte order
          16      the cell of a move
          17      its number

With Even to move, the move wins. With Odd to move, Odd has no win: the move draws, or is
``NO_MOVE`` where every move loses.
"""

from collections.abc import Mapping
from pathlib import Path

from bot.engine.books import read_book, write_book
from bot.engine.ntt.boards import (
    NO_MOVE,
    Board,
    Placement,
    after,
    canonical,
    distinct_children,
    placed,
)

FILE_NAME = "ntt-4x4.book"
EMPTY: Board = bytes(16)
_ENTRY = 18


class Book:
    def __init__(self, entries: Mapping[Board, Placement]) -> None:
        self.entries = entries
        self._lost = {board for board, move in entries.items() if move == NO_MOVE} | {
            canonical(after(board, move))[0] for board, move in entries.items() if placed(board) % 2
        }
        if all(self.winning_move(opening) for _, opening in distinct_children(EMPTY)):
            self._lost.add(EMPTY)

    @classmethod
    def read(cls, path: Path) -> "Book":
        """A file that cannot be trusted gives a warning and an empty book."""
        payload = read_book(path) or b""
        entries = (payload[start : start + _ENTRY] for start in range(0, len(payload), _ENTRY))
        return cls({entry[:16]: (entry[16], entry[17]) for entry in entries})

    def write(self, path: Path) -> None:
        entries = sorted(board + bytes(move) for board, move in self.entries.items())
        write_book(path, b"".join(entries))

    def winning_move(self, board: Board) -> Placement | None:
        return self._move(board) if placed(board) % 2 else None

    def drawing_move(self, board: Board) -> Placement | None:
        """Only where the mover has no win."""
        return None if placed(board) % 2 else self._move(board)

    def is_lost(self, board: Board) -> bool:
        """Whether the entries prove that Odd, to move, loses."""
        return canonical(board)[0] in self._lost

    def _move(self, board: Board) -> Placement | None:
        image, cells = canonical(board)
        move = self.entries.get(image, NO_MOVE)
        return None if move == NO_MOVE else (cells[move[0]], move[1])
