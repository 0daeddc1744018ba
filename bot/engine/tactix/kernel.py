"""The compiled loop that fills a table. ``table`` draws the layout."""

import numpy as np
from numpy.typing import NDArray

from bot.engine.jit import kernel

# Among the 64 subsets in a word: those without chip i, and those that hold n chips.
_WITHOUT = tuple(np.uint64(sum(1 << s for s in range(64) if not s >> i & 1)) for i in range(6))
_HOLDING = tuple(np.uint64(sum(1 << s for s in range(64) if s.bit_count() == n)) for n in range(6))


@kernel
def fill(
    won: NDArray[np.uint64], moves: NDArray[np.int64], misere: bool, start: int, stop: int
) -> None:
    """Solves tiles ``start`` to ``stop`` of ``won[tile, plane, word]``, given all before them.

    A row of ``moves`` is a run's bits, the plane in which it leaves the opponent, and the first
    plane that allows it. Single chips inside a tile are implied.
    """
    _, planes, words = won.shape
    word_bits = 0
    while 1 << word_bits < words:
        word_bits += 1
    zero, ones = np.uint64(0), ~np.uint64(0)

    for tile in range(start, stop):
        here = won[tile]
        for plane in range(planes):
            for word in range(words):
                here[plane, word] = zero
        if misere and tile == 0:
            here[0, 0] = np.uint64(1)  # Whoever faces the empty board has already won.

        # A run that reaches outside the tile leads to an earlier one, which is finished.
        for move in range(len(moves)):
            run = moves[move, 0]
            outer = run >> (6 + word_bits)
            if tile & outer != outer:
                continue
            middle, shift = (run >> 6) & (words - 1), np.uint64(run & 63)
            fits = ones
            for chip in range(6):
                if run >> chip & 1:
                    fits &= _WITHOUT[chip]
            after, before = won[tile ^ outer, moves[move, 1]], here[moves[move, 2], middle:]
            for word in range(len(before)):
                before[word] |= (~after[word] & (zero if word & middle else fits)) << shift

        # No two chips of a tile touch, so only single chips are left, and they need only plane 0.
        tightest = here[0]
        for word in range(words):
            wins = tightest[word]
            for chip in range(word_bits):
                has = word & (1 << chip)
                wins |= ~tightest[np.uint64(word ^ has)] & (ones if has else zero)
            for size in range(6):
                lost = ~wins & _HOLDING[size]
                for chip in range(6):
                    wins |= (lost & _WITHOUT[chip]) << np.uint64(1 << chip)
            tightest[word] = wins

        # What is won under one limit is won under any looser one.
        for plane in range(1, planes):
            tighter, looser = here[plane - 1], here[plane]
            for word in range(words):
                looser[word] |= tighter[word]
