"""The whole 5×5 TacTix table, beside a plain NumPy retrograde pass. Target: 15× faster."""

from collections.abc import Callable
from functools import partial
from time import process_time
from typing import TypeVar

import numpy as np

from bot.engine.tactix.book import BOOKED
from bot.engine.tactix.table import Table
from bot.games.grid import runs
from bot.games.shapes import read_shape
from bot.games.taking import Taking

T = TypeVar("T")

SIDE = 5
BOARD = read_shape(f"{SIDE}x{SIDE}").chips


def retrograde(taking: Taking) -> int:
    """Counts the lost positions, by number of chips: what one run turns into a lost one is won."""
    moves = [
        sum(1 << cell.row * SIDE + cell.column for cell in run.cells)
        for run in runs(BOARD)
        if run.length <= taking.most(None, SIDE)
    ]
    sizes = np.bitwise_count(np.arange(1 << SIDE * SIDE, dtype=np.uint32))
    won = np.zeros(len(sizes), bool)
    won[0] = taking.misere
    for size in range(SIDE * SIDE):
        lost = np.flatnonzero((sizes == size) & ~won)
        for move in moves:
            won[lost[lost & move == 0] | move] = True
    return len(won) - int(np.count_nonzero(won))


def best_of(rounds: int, work: Callable[[], T]) -> tuple[float, T]:
    times = []
    for _ in range(rounds):
        start = process_time()
        result = work()
        times.append(process_time() - start)
    return min(times), result


def main() -> None:
    Table(BOOKED[0], BOARD)  # Loads the kernel.
    for taking in BOOKED:
        plain, lost = best_of(3, partial(retrograde, taking))
        fast, table = best_of(3, partial(Table, taking, BOARD))
        if table.count_lost() != lost:
            raise SystemExit(f"The two disagree on {taking}.")
        print(
            f"{taking.rule_set:8} {taking.last:6} {lost:,} lost   NumPy {plain:.2f} s   "
            f"table {fast * 1000:.1f} ms   {plain / fast:.0f}× faster"
        )


if __name__ == "__main__":
    main()
