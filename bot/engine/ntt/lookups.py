"""The tables that let the kernel judge a line for eight numbers at once.

A *hand* is a byte: bit i is set while the seat holds its i-th number (2i + 1 for Odd, 2i + 2 for
Even). A *word* is eight such bytes, and its byte i tells what holds once the mover has played
their i-th number:

    bits    63..56    ...    15..8    7..0
    Odd     after 15  ...    after 3  after 1
    Even    after 16  ...    after 4  after 2

A line's *code* is 64 × its empty cells + the sum of its numbers.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.games.ntt import NttRules, lines

GAP = 64
NO_LINE = 10
"""Pads a list of lines, and never holds anything."""
THROUGH = 16
"""Added to a line that the move itself lies on."""
TAKEN = 31
"""Stands for a line on which every number is barred, so that no reply lands on the move's cell."""

# What a line can mean. Each depends on one hand, the opponent's for the first two.
FORCED = 0  # Not zero if the opponent can complete the line.
UNSAFE = 1  # The mover's numbers that would let the opponent complete it.
WINNING = 2  # The mover's number that completes it.
THREAT = 3  # Word: all ones where a move on the line threatens to complete it.
BARRED_AWAY = 4  # Word: the opponent's numbers that are unsafe on it after a move elsewhere.
BARRED_THROUGH = 5  # Word: the same after a move on the line.


class Lookups(NamedTuple):
    rows: NDArray[np.uint8]
    """[seat to move, code, meaning] -> a row of ``words``."""
    words: NDArray[np.int64]
    """[row, hand]"""
    lines_at: NDArray[np.uint8]
    """[cell] -> four lines."""
    pairs: NDArray[np.uint8]
    """[cell played, other cell] -> the other cell's four lines, then the line that both share."""


@cache
def lookups(size: int) -> Lookups:
    lines_at = np.full((16, 4), NO_LINE, np.uint8)
    for cell in range(size**2):
        found = [i for i, line in enumerate(lines(size)) if cell in line]
        lines_at[cell, : len(found)] = found

    pairs = np.full((16, 16, 8), NO_LINE, np.uint8)
    for played, other in product(range(size**2), repeat=2):
        for slot, line in enumerate(lines_at[other]):
            shared = line != NO_LINE and line in lines_at[played]
            pairs[played, other, slot] = line + THROUGH * shared
            if shared:
                pairs[played, other, 4] = line
        if played == other:
            pairs[played, other, 0] = TAKEN

    rows = np.zeros((2, 5 * GAP, 8), np.uint8)
    distinct = {bytes(256 * 8): 0}
    target = NttRules(size).target
    for seat, total in product(range(2), range(target)):
        for gaps, meaning, row in _meanings(seat, target - total):
            index = distinct.setdefault(row.tobytes(), len(distinct))
            rows[seat, gaps * GAP + total, meaning] = index
    words = np.frombuffer(b"".join(distinct), np.int64).reshape(-1, 256).copy()
    return Lookups(rows, words, lines_at, pairs)


def _meanings(seat: int, need: int) -> list[tuple[int, int, NDArray[np.uint64]]]:
    """(empty cells, meaning, its value for every hand) for a line that is ``need`` short."""
    mine = {2 * i + 1 + seat: i for i in range(8)}
    theirs = {2 * i + 2 - seat: i for i in range(8)}
    # What each number of the hand adds to each meaning.
    bits = [[0] * 8 for _ in range(6)]
    if need in theirs:
        bits[FORCED][theirs[need]] = 1
    if need in mine:
        bits[WINNING][mine[need]] = 1 << mine[need]
    for played, byte in mine.items():
        if need - played in theirs:
            bits[UNSAFE][theirs[need - played]] |= 1 << byte
        for kept, held in mine.items():
            if kept == played:
                continue
            if played + kept == need:
                bits[THREAT][held] |= 0xFF << 8 * byte
            if need - kept in theirs:
                bits[BARRED_AWAY][held] |= 1 << 8 * byte + theirs[need - kept]
            if need - played - kept in theirs:
                bits[BARRED_THROUGH][held] |= 1 << 8 * byte + theirs[need - played - kept]

    holds = (np.arange(256, dtype=np.uint64)[:, None] >> np.arange(8, dtype=np.uint64)) & 1
    gaps = {FORCED: 1, WINNING: 1, UNSAFE: 2, THREAT: 2, BARRED_AWAY: 2, BARRED_THROUGH: 3}
    return [
        (empty, meaning, np.bitwise_or.reduce(holds * np.array(bits[meaning], np.uint64), axis=1))
        for meaning, empty in gaps.items()
    ]
