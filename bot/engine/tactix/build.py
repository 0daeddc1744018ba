"""Builds the TacTix books, each from the 8 GiB table of the whole 6×6 board."""

import logging
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.engine.books import write_book
from bot.engine.tactix.book import (
    BOOKED,
    BORDER,
    FULL,
    HEADER,
    MIDDLE,
    MOST_HOLES,
    NAME_BITS,
    Book,
    book_path,
    middles_up_to,
)
from bot.engine.tactix.table import Table

_STEPS_PER_BOOK = 100

log = logging.getLogger(__name__)


def build(folder: Path, work: Path, progress: Callable[[int, int], None]) -> None:
    """Writes the four books to ``folder``. Those already finished in ``work`` are not redone."""

    def report(books: int, done: int, total: int) -> None:
        progress((books * total + done) * _STEPS_PER_BOOK // total, len(BOOKED) * _STEPS_PER_BOOK)

    folder.mkdir(parents=True, exist_ok=True)
    for number, taking in enumerate(BOOKED):
        finished, target = book_path(work, taking), book_path(folder, taking)
        book = Book.read(work, taking) if finished.exists() else None
        if book is None:
            report(number, 0, 1)
            content = payload(Table(taking, FULL, partial(report, number)))
            write_book(finished, content)
            book = Book(content)
        if finished.resolve() != target.resolve():
            shutil.copyfile(finished, target.with_suffix(".part")).replace(target)
        report(number, 1, 1)
        log.info(
            "6×6 %s, last chip %s: %s lost positions; the %s player wins.",
            taking.rule_set,
            taking.last,
            f"{book.lost_subsets:,}",
            "second" if book.lost(FULL) else "first",
        )


def payload(table: Table, most_holes: int = MOST_HOLES) -> bytes:
    """The positions of a table of the whole board, laid out as ``book`` describes."""
    weights = table.index(1 << np.arange(FULL.bit_length()))
    borders = np.arange(1 << len(BORDER))
    borders = borders[np.bitwise_count(borders) <= most_holes]
    for image in NAME_BITS:
        borders = borders[borders << len(MIDDLE) <= _spread(borders, image[BORDER])]
    middles = np.argsort(np.bitwise_count(np.arange(1 << len(MIDDLE))), kind="stable")
    middle_holes = _spread(middles, weights[MIDDLE])
    blocks = [
        table.lost(chips ^ middle_holes[: middles_up_to(most_holes - int(border).bit_count())])
        for border, chips in zip(
            borders, table.index(FULL) ^ _spread(borders, weights[BORDER]), strict=True
        )
    ]
    starts = np.cumsum([0, *map(len, blocks[:-1])])
    return b"".join(
        [
            HEADER.pack(table.count_lost(), len(borders)),
            borders.astype("<u4").tobytes(),
            starts.astype("<u4").tobytes(),
            np.packbits(np.concatenate(blocks), bitorder="little").tobytes(),
        ]
    )


def _spread(
    patterns: NDArray[np.int64], weights: Sequence[int] | NDArray[np.int64]
) -> NDArray[np.int64]:
    """For each pattern, the sum of the weights of its set bits."""
    return np.asarray(sum((patterns >> place & 1) * weight for place, weight in enumerate(weights)))
