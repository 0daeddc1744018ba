"""Keeps solved tables and the books within a cap on memory.

Tables are shelved by size. Each shelf has its own room and builds one table at a time, so a large
table neither pushes out a smaller one nor makes its caller wait. A table is read only under the
cache's lock or by its builder, and never handed out, so one that is dropped is freed at once.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import TypeVar

from bot.engine.engines import MEDIUM_CHIPS, SMALL_CHIPS
from bot.engine.tactix.book import BOOKED, LOADED_SIZE, Book
from bot.engine.tactix.table import Table, table_size
from bot.engine.upkeep import trim_heap
from bot.games.taking import Taking

T = TypeVar("T")

_MIB = 2**20
_MEDIUM_ROOM = 16 * _MIB
"""One table of 25 chips under any rules."""
_MOST_HOARDED = 32 * _MIB
"""A shelf goes beyond this only for a single table. Large ones are seldom shared, and quickly
made again."""
_LEAST_CHARGE = 8 * 1024
"""Covers a tiny table's own bookkeeping, and keeps the shelves short enough to scan."""


@dataclass
class _Shelf:
    most_chips: int
    room: int
    tables: list[Table] = field(default_factory=list)
    """The least recently used first."""
    building: Lock = field(default_factory=Lock)

    def holds(self, taking: Taking, chips: int) -> bool:
        return chips.bit_count() <= self.most_chips and _charge(taking, chips) <= self.room

    def clear_space(self, needed: int) -> None:
        free = min(self.room, max(needed, _MOST_HOARDED)) - sum(
            max(table.size, _LEAST_CHARGE) for table in self.tables
        )
        while free < needed:
            free += max(self.tables.pop(0).size, _LEAST_CHARGE)


class Cache:
    def __init__(self, room: int, folder: Path) -> None:
        self._folder = folder
        self._booked = BOOKED if room >= 2 * LOADED_SIZE else ()
        self._books: dict[Taking, Book | None] = {}
        self._reading = Lock()

        room -= LOADED_SIZE if self._booked else 0
        small = min(room // 16, 8 * _MIB)
        medium = min(max(room // 5, _MEDIUM_ROOM), room - small)
        self._shelves = (
            _Shelf(SMALL_CHIPS, small),
            _Shelf(MEDIUM_CHIPS, medium),
            _Shelf(36, room - small - medium),
        )
        self._lock = Lock()

    def book(self, taking: Taking) -> Book | None:
        if taking not in self._booked:
            return None
        with self._reading:
            if taking not in self._books:
                self._books[taking] = self._read_book(taking)
            return self._books[taking]

    def _read_book(self, taking: Taking) -> Book | None:
        """Unpacking takes several times a book's own size, so the tables make way for it."""
        _, medium, large = self._shelves
        with medium.building, large.building:
            with self._lock:
                medium.tables.clear()
                large.tables.clear()
            book = Book.read(self._folder, taking)
            trim_heap()
            return book

    def fits(self, taking: Taking, chips: int) -> bool:
        return any(shelf.holds(taking, chips) for shelf in self._shelves)

    def is_quick(self, taking: Taking, chips: int) -> bool:
        """Whether ``consult`` would neither compile, nor build or wait for a sizeable table."""
        if self._shelves[0].holds(taking, chips):
            return True
        return self.peek(taking, chips, lambda table: True) is not None

    def peek(self, taking: Taking, chips: int, read: Callable[[Table], T]) -> T | None:
        """Applies ``read``, which must be brief, to a kept table that covers ``chips``, if any."""
        with self._lock:
            for shelf in self._shelves:
                for age, table in enumerate(reversed(shelf.tables), 1):
                    if table.chips & chips == chips and table.taking == taking:
                        shelf.tables.append(shelf.tables.pop(-age))
                        return read(table)
        return None

    def consult(self, taking: Taking, chips: int, read: Callable[[Table], T], board: int = 0) -> T:
        """Like ``peek``, but builds and keeps the table if need be. It must fit.

        The table takes in the whole ``board`` when that is cheap, to serve other matches on it.
        """
        if (found := self.peek(taking, chips, read)) is not None:
            return found
        shelf = next(shelf for shelf in self._shelves if shelf.holds(taking, chips))
        widen = shelf is not self._shelves[-1] and shelf.holds(taking, chips | board)
        with shelf.building:
            if (found := self.peek(taking, chips, read)) is not None:
                return found
            table = self._build(shelf, taking, chips | board if widen else chips)
            with self._lock:
                shelf.tables.append(table)
            return read(table)

    def consult_once(self, taking: Taking, chips: int, read: Callable[[Table], T]) -> T:
        """Builds a table that is unlikely to be wanted again, among the largest. It must fit."""
        shelf = next(shelf for shelf in reversed(self._shelves) if shelf.holds(taking, chips))
        with shelf.building:
            return read(self._build(shelf, taking, chips))

    def _build(self, shelf: _Shelf, taking: Taking, chips: int) -> Table:
        with self._lock:
            shelf.clear_space(_charge(taking, chips))
        return Table(taking, chips)


def _charge(taking: Taking, chips: int) -> int:
    return max(table_size(taking, chips), _LEAST_CHARGE)
