"""Asks the kernel questions, and counts what they cost. Importing this loads numba."""

from math import isqrt

import numpy as np

from bot.engine.jit import call
from bot.engine.ntt import kernel
from bot.engine.ntt.analyst import Analyst, Rating
from bot.engine.ntt.boards import Board, Placement, placed
from bot.engine.ntt.lookups import lookups

WIN, DRAW = 1, 0
"""The least scores of a win and of a draw, as bounds for ``Search.reaches``."""
SMALLEST_TABLE = 2**20
"""In bytes. In a smaller table, slot and entry would not hold the whole key."""
_CALL_COST = 40
"""What a call from Python takes, in nodes, so that budgets bound the time of small calls too."""
_HISTORY = (17, 128)


def new_table(memory: int) -> kernel.Words:
    """The largest transposition table that fits in ``memory`` bytes. It serves one board size."""
    return np.zeros(1 << (max(memory, SMALLEST_TABLE) // 8).bit_length() - 1, np.int64)


class Search:
    """One thread's run of related questions, which share a budget and what they learn."""

    def __init__(self, table: kernel.Words, budget: int = 2**62) -> None:
        self.spent = 0
        self._budget = budget
        self._table = table
        self._history = np.zeros(_HISTORY, np.int64)

    @property
    def left(self) -> int:
        return self._budget - self.spent

    def reaches(
        self, board: Board, bound: int, nodes: int = 2**62
    ) -> tuple[bool | None, Placement]:
        """Whether the mover scores ``bound`` or more, and by which move.

        ``None`` means that ``nodes``, or the budget, ran out. ``kernel`` defines the scores.
        """
        answer, move, visited = call(
            kernel.reaches,
            _cells(board),
            bound,
            max(1, min(nodes, self.left)),
            self._table,
            self._history,
            *lookups(isqrt(len(board))),
        )
        self.spent += visited + _CALL_COST
        number = 2 * (move & 7) + 1 + placed(board) % 2
        return None if answer == kernel.OPEN else answer == kernel.YES, (move >> 3, number)


class Searched(Analyst):
    def __init__(self, table: kernel.Words) -> None:
        super().__init__()
        self._table = table

    def rate(self, board: Board, moves: list[Placement]) -> list[Rating]:
        """In one call of the kernel, with no budget."""
        ratings = call(
            kernel.rate_moves,
            _cells(board),
            np.array(moves, np.uint8).reshape(-1, 2),
            self._table,
            np.zeros(_HISTORY, np.int64),
            *lookups(isqrt(len(board))),
        )
        return list(map(Rating._make, ratings.tolist()))


def _cells(board: Board) -> kernel.Bytes:
    # Writable, since numba would compile the kernel a second time for a read-only array.
    return np.frombuffer(bytearray(board), np.uint8)
