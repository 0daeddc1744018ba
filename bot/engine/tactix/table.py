"""The value of every subset of a set of chips, one bit each.

Each chip gets one bit of a subset's index, and the index splits in three:

    high                                              low
    | tile: the other chips | word: up to 7 | bit: 6 |

The chips of the two lower parts stand on squares of one colour, so that no two of them touch.
Where there are fewer than six such chips, the spare bits stay clear.

``won[tile, plane, word] >> bit & 1`` says whether the mover wins. Games 2 and 3 have one plane for
each limit that plays differently, tightest first.
"""

import mmap
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.engine.engines import SMALL_CHIPS
from bot.engine.tactix import plain
from bot.games.grid import SIDE, Run, runs, squares_of
from bot.games.taking import RuleSet, Taking

# In game 2, an odd take wins only where taking 1 wins, since the answer may be to take 1 and
# leave the rest to parity. So takes of 3 and 5 add nothing to a position's value.
_LIMITS = {
    RuleSet.CLASSIC: (SIDE,),
    RuleSet.GAME_1: (3,),
    RuleSet.GAME_2: (1, 2, 4, 6),
    RuleSet.GAME_3: (2, 4, 6),
}
_CHEQUERED = sum(1 << i for i in range(SIDE * SIDE) if sum(divmod(i, SIDE)) % 2)
_SQUARES = np.arange(SIDE * SIDE)
_TILE_CHIPS = 13
_TILES_PER_REPORT = 2**15


def table_size(taking: Taking, chips: int) -> int:
    """The bytes that a table of ``chips`` takes, which is also a measure of the work."""
    count = chips.bit_count()
    return len(_LIMITS[taking.rule_set]) << (max(count, 11) - 3)


class Table:
    """Making one solves it. A large one tells ``report`` how many tiles are done, of how many."""

    def __init__(
        self, taking: Taking, chips: int, report: Callable[[int, int], None] | None = None
    ) -> None:
        self.taking = taking
        self.chips = chips
        self.size = table_size(taking, chips)
        colour = max(chips & _CHEQUERED, chips & ~_CHEQUERED, key=int.bit_count)
        inner = squares_of(colour)[:_TILE_CHIPS]
        outer = [square for square in squares_of(chips) if square not in inner]
        self._tile_bits = max(6, len(inner))
        places = dict(enumerate(inner)) | dict(enumerate(outer, self._tile_bits))
        self._weights = np.zeros(SIDE * SIDE, np.int64)
        self._weights[list(places.values())] = [1 << place for place in places]

        limits = _LIMITS[taking.rule_set]
        self._plane_after = np.array([_plane_after(taking, take) for take in range(SIDE + 1)])
        takes = limits if taking.rule_set is RuleSet.GAME_2 else range(1, limits[-1] + 1)
        indices, lengths = self._encode([run for run in runs(chips) if run.length in takes])
        moves = np.column_stack(
            [indices, self._plane_after[lengths], np.searchsorted(limits, lengths)]
        )[indices >> self._tile_bits > 0]

        tiles = 1 << len(outer)
        self._won = _allocate(tiles * len(limits) << (self._tile_bits - 3)).reshape(
            tiles, len(limits), -1
        )
        if chips.bit_count() <= SMALL_CHIPS:
            plain.fill(self._won, moves, taking.misere)
            return

        from bot.engine.jit import call
        from bot.engine.tactix.kernel import fill

        for start in range(0, tiles, _TILES_PER_REPORT):
            stop = min(tiles, start + _TILES_PER_REPORT)
            call(fill, self._won, moves, taking.misere, start, stop)
            if report:
                report(stop, tiles)

    def index(self, subsets: Any) -> NDArray[np.int64]:
        """The index of a subset, or of each in a sequence."""
        bits = np.asarray(subsets, np.int64)[..., None] >> _SQUARES & 1
        return np.asarray(bits @ self._weights)

    def lost(self, indices: NDArray[np.int64], taken: Any = SIDE) -> NDArray[np.bool_]:
        """Whether the mover loses each subset, when the move before took ``taken`` chips."""
        _, planes, words = self._won.shape
        row = (indices >> self._tile_bits) * planes + self._plane_after[taken]
        found = self._won.view(np.int64).take(row * words + (indices >> 6 & words - 1))
        return np.asarray(found >> (indices & 63) & 1 == 0)

    def winning(self, chips: int, moves: Sequence[Run]) -> list[bool]:
        """Whether each move wins. What it leaves of ``chips`` must be in the table."""
        left = self.index([chips & ~move.chips for move in moves])
        return list(self.lost(left, [move.length for move in moves]).tolist())

    def winning_replies(self, chips: int, moves: Sequence[Run]) -> list[tuple[int, int]]:
        """For each move: how many replies to it win, and how many there are."""
        played, taken = self._encode(moves)
        replies, lengths = self._encode(runs(chips))
        most = np.array([self.taking.most(self.taking.limit_after(n), SIDE) for n in range(1, 7)])
        legal = (played[:, None] & replies == 0) & (lengths <= most[taken - 1, None])
        wins = legal & self.lost(self.index(chips) ^ (played[:, None] | replies), lengths)
        return list(zip(wins.sum(1).tolist(), legal.sum(1).tolist(), strict=True))

    def count_lost(self) -> int:
        """How many subsets are lost under the loosest limit."""
        # On a tiny board, only the first few bits of a word stand for a subset.
        used = np.uint64((2 << (int(self._weights.sum()) & 63)) - 1)
        parts = np.array_split(self._won[:, -1], len(self._won) // _TILES_PER_REPORT + 1)
        return sum(int(np.bitwise_count(~part & used).sum()) for part in parts)

    def _encode(self, moves: Sequence[Run]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        indices = self.index([move.chips for move in moves])
        return indices, np.bitwise_count(indices).astype(np.int64)


def _allocate(size: int) -> NDArray[np.uint64]:
    """Pages straight from the system. ``malloc`` would keep freed tables in each thread's heap,
    and the process would outgrow its cap."""
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise MemoryError from error
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, np.uint64)


def _plane_after(taking: Taking, take: int) -> int:
    limit = taking.limit_after(take) or SIDE
    return sum(other <= limit for other in _LIMITS[taking.rule_set][1:])
