"""Fills a small table in plain Python, with one long integer for each plane of a tile.

It takes the steps of ``kernel.fill``, and is done sooner than numba would be loaded.
"""

from functools import cache, reduce
from operator import and_

import numpy as np
from numpy.typing import NDArray


def fill(won: NDArray[np.uint64], moves: NDArray[np.int64], misere: bool) -> None:
    """Solves all of ``won``. The arguments are those of the kernel."""
    tiles, planes, words = won.shape
    bits = (64 * words).bit_length() - 1
    every, without, holding = _subsets(bits)
    runs = []
    for run, after, before in moves.tolist():
        outer, inner = divmod(run, 1 << bits)
        fits = reduce(and_, (mask for chip, mask in without if inner & chip), every)
        runs.append((outer, inner, fits, after, before))

    lost: list[list[int]] = []
    for tile in range(tiles):
        wins = [0] * planes
        wins[0] = int(misere and tile == 0)
        for outer, inner, fits, after, before in runs:
            if tile & outer == outer:
                wins[before] |= (lost[tile ^ outer][after] & fits) << inner
        so_far = wins[0]
        for of_a_size in holding:
            if losing := of_a_size & ~so_far:
                for chip, mask in without:
                    so_far |= (losing & mask) << chip
        lost.append([every ^ (so_far := so_far | plane) for plane in wins])

    packed = b"".join(plane.to_bytes(8 * words, "little") for tile in lost for plane in tile)
    won[:] = ~np.frombuffer(packed, "<u8").reshape(won.shape)


@cache
def _subsets(bits: int) -> tuple[int, list[tuple[int, int]], list[int]]:
    """Among a tile's subsets: all, those without each chip, and those that hold n chips."""
    subsets, chips = range(1 << bits), [1 << place for place in range(bits)]
    without = [(chip, sum(1 << s for s in subsets if not s & chip)) for chip in chips]
    holding = [sum(1 << s for s in subsets if s.bit_count() == n) for n in range(bits)]
    return (1 << len(subsets)) - 1, without, holding
