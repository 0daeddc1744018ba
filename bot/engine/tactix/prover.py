"""Proves which moves win, from a table where one fits, else from the book and smaller tables."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import TypeVar

from bot.engine.tactix.book import covers
from bot.engine.tactix.cache import Cache
from bot.engine.tactix.insight import is_mirrored, wins_by_theorem
from bot.engine.tactix.table import Table, table_size
from bot.games.analysis import Value
from bot.games.grid import Run
from bot.games.shapes import KEYPAD
from bot.games.tactix import TactixRules

T = TypeVar("T")

BUDGET = 384 * 2**20
"""The most bytes of table that one call may solve. The worst booked position needs 360 MiB."""
_MOST_CHIPS_WITH_BOOK = 28
"""Beyond this, the book and a table for each long take need far less memory than one for all."""
_VALUES = {True: Value.WIN, False: Value.LOSS, None: Value.UNKNOWN}


class Prover:
    def __init__(self, rules: TactixRules, cache: Cache) -> None:
        self._taking = rules.taking
        board = rules.shape.chips
        # The keypad's one table serves the default board, and every fresh start and puzzle.
        self._board = KEYPAD.chips if board & KEYPAD.chips == board else board
        self._cache = cache

    def values(self, chips: int, moves: Sequence[Run], one_win: bool = False) -> dict[Run, Value]:
        """What each move leads to. With ``one_win``, the search stops at the first that wins."""
        found = self._from_table(chips, partial(_look_up, chips, moves))
        if found is not None:
            return found
        values = self._without_search(chips, moves)
        for move in self._plan(chips, [move for move in moves if values[move] is Value.UNKNOWN]):
            if one_win and Value.WIN in values.values():
                break
            # A longer take over the same chips leaves a subset, so the table settles it too.
            covered = [other for other in moves if other.chips & move.chips == move.chips]
            read = partial(_look_up, chips, covered)
            values |= self._cache.consult_once(self._taking, chips ^ move.chips, read)
        return values

    def known(self, chips: int, moves: Sequence[Run]) -> dict[Run, Value]:
        """Like ``values``, but builds nothing."""
        found = self._cache.peek(self._taking, chips, partial(_look_up, chips, moves))
        return self._without_search(chips, moves) if found is None else found

    def is_known_loss(self, chips: int) -> bool:
        """Whether mirroring or the book says that the mover loses, whatever the limit."""
        if not self._taking.misere and is_mirrored(chips):
            return True
        book = self._cache.book(self._taking) if covers(chips) else None
        return bool(book and book.lost(chips))

    def winning_replies(self, chips: int, moves: Sequence[Run]) -> list[tuple[int, int]] | None:
        """For each move, how many replies win and how many there are, if a table can tell."""
        return self._from_table(chips, lambda table: table.winning_replies(chips, moves))

    def _from_table(self, chips: int, read: Callable[[Table], T]) -> T | None:
        if not self._affordable(chips):
            return None
        if chips.bit_count() > _MOST_CHIPS_WITH_BOOK and self._cache.book(self._taking):
            return None
        return self._cache.consult(self._taking, chips, read, self._board)

    def _affordable(self, chips: int) -> bool:
        return table_size(self._taking, chips) <= BUDGET and self._cache.fits(self._taking, chips)

    def _without_search(self, chips: int, moves: Sequence[Run]) -> dict[Run, Value]:
        book = self._cache.book(self._taking) if covers(chips) else None
        values = {}
        for move in moves:
            wins = wins_by_theorem(self._taking, chips, move)
            if wins is None and book:
                wins = book.lost(chips ^ move.chips)
            values[move] = _VALUES[wins]
        return values

    def _plan(self, chips: int, open_moves: list[Run]) -> list[Run]:
        """The moves to build a table after: enough to settle all, or else the cheapest."""

        def cost(move: Run) -> int:
            return table_size(self._taking, chips ^ move.chips)

        moves = sorted((m for m in open_moves if self._affordable(chips ^ m.chips)), key=cost)
        shortest = [
            move
            for move in moves
            if not any(other != move and other.chips & ~move.chips == 0 for other in moves)
        ]
        if sum(map(cost, shortest)) <= BUDGET:
            return shortest
        spent = accumulate(map(cost, moves))
        return [move for move, total in zip(moves, spent, strict=True) if total <= BUDGET]


def _look_up(chips: int, moves: Sequence[Run], table: Table) -> dict[Run, Value]:
    found = table.winning(chips, moves)
    return {move: _VALUES[wins] for move, wins in zip(moves, found, strict=True)}
