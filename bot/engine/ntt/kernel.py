"""The compiled search, for both sizes of board. Importing this loads numba.

The kernels share one file because numba renews a cached kernel only when its own file changes.

A *score* is for the player to move: 0 for a draw, and for a win, 1 + the cells still empty when the
line is completed. A loss is the negative of the opponent's win. So quicker wins score higher.

A move is 8 × its cell + its number's bit in the hand (see ``lookups``). A move is *safe* if it
leaves the opponent no line to complete. Only safe moves are searched, so below the root the mover
never has a line to complete either.

An entry of the transposition table is one word, so threads share a table without a lock:

    bits   63..16                15..12           11..6              5..0
           low bits of the key   empty cells - 1  upper bound + 32   lower bound + 32

The key is a one-to-one image of the board, and its top bits choose a pair of slots. With 2^16 pairs
or more, slot and entry together hold all 64 bits, so two boards are never confused.

Numba lets the compiler assume that signed arithmetic never overflows. So a sum or a product that
can reach a word's top bit goes through ``_plus`` or ``_times``, which wrap around.
"""

from collections.abc import Callable
from typing import cast

import numpy as np
from numpy.typing import NDArray

from bot.engine.jit import inner, kernel
from bot.engine.ntt.lookups import (
    BARRED_AWAY,
    BARRED_THROUGH,
    FORCED,
    GAP,
    NO_LINE,
    TAKEN,
    THREAT,
    THROUGH,
    UNSAFE,
    WINNING,
)

Words = NDArray[np.int64]
Bytes = NDArray[np.uint8]

NO, YES, OPEN = 0, 1, -1

_wide = cast(Callable[[int], int], np.int64)
"""Keeps numba to one integer type. It would compile a callee anew for a byte or a literal."""
_unsigned = cast(Callable[[int], int], np.uint64)
_ONES = 0x0101010101010101
_MIXER = 0x2545F4914F6CDD1D
_NO_MOVE = 1 << 30
_TABLED_FROM = 6
"""With fewer empty cells, searching again is quicker than a miss in the processor's cache."""

# Where ``_list_moves`` keeps its notes on each line; the barred words start at 0.
_THREATS, _UNSAFE, _REPLIES, _SAFE = 32, 48, 64, 80


@kernel
def reaches(
    cells: Bytes,
    bound: int,
    budget: int,
    table: Words,
    history: Words,
    rows: Bytes,
    words: Words,
    lines_at: Bytes,
    pairs: Bytes,
) -> tuple[int, int, int]:
    """Whether an unfinished position scores ``bound`` or more: (answer, move, nodes visited).

    The move reaches the bound, if the answer is ``YES`` and the mover has a safe or winning move.
    The answer is ``OPEN`` once ``budget`` nodes are spent. ``history[empty cells, move]`` learns
    which moves tend to work.
    """
    # Numba cannot cache a recursive function, so the stack is explicit, indexed by empty cells.
    moves = np.empty((17, 136), np.int64)
    counts = np.empty(17, np.int64)
    tried = np.empty(17, np.int64)
    keys = np.empty(17, np.int64)
    notes = np.zeros(96, np.int64)
    notes[TAKEN] = -1
    codes = np.zeros(16, np.uint16)
    hands = np.zeros(2, np.uint8)
    empties = np.empty(17, np.uint8)

    size = len(cells)
    board = gaps = left = 0  # Four bits a cell: its number - 1; and 1 where it is empty.
    for cell in range(size):
        hands[cell & 1] ^= 1 << (cell >> 1)
        number = _wide(cells[cell])
        if number:
            board |= (number - 1) << 4 * cell
            hands[(number - 1) & 1] ^= 1 << ((number - 1) >> 1)
        else:
            gaps |= 1 << 4 * cell
            left += 1
        for slot in range(4):
            codes[lines_at[cell, slot]] += number if number else GAP
    root = left
    seat = (size - left) & 1
    for cell in range(size):
        for slot in range(4):
            line = lines_at[cell, slot]
            if line != NO_LINE and not cells[cell]:
                winning = words[rows[seat, codes[line], WINNING], hands[seat]]
                if winning:
                    return YES if left >= bound else NO, 8 * cell + _lowest(winning), 1
    shift = 64 - _lowest(len(table))

    nodes = 0
    while True:
        seat = (size - left) & 1
        answer = OPEN
        if bound > max(left - 2, 0):
            answer = NO
        elif left < root and bound <= -max(left - 3, 0):
            answer = YES  # The parent saw a safe move here, so no loss comes sooner.
        elif left >= _TABLED_FROM:
            # Empty cells all show one unplaced number, which no real board could repeat.
            key = board | _times(gaps, 2 * _lowest(_wide(hands[seat])) + seat)
            keys[left] = key = _times(key ^ ((key >> 32) & 0xFFFFFFFF), _wide(_MIXER))
            if left < root:
                answer = _recall(table, shift, key, bound)

        searched = answer == OPEN
        if searched:
            nodes += 1
            if nodes > budget:
                return OPEN, 0, budget
            count = 0
            for cell in range(16):
                empties[count] = cell
                count += (gaps >> 4 * cell) & 1
            count, trap = _list_moves(
                moves, left, seat, hands, codes, empties, notes, history,
                rows, words, lines_at, pairs,
            )  # fmt: skip
            counts[left], tried[left] = count, trap
            if trap >= 0:
                answer = YES
            elif count == 0:
                answer = YES if bound <= 1 - left else NO
            elif bound > max(left - 4, 0):
                answer = NO
            else:
                tried[left] = _next_move(moves, left, count, _wide(-1))

        while answer != OPEN:
            if searched and left >= _TABLED_FROM:
                _remember(table, shift, keys[left], left, bound, answer)
            if left == root:
                return answer, tried[left] & 127, nodes
            left, bound, seat, searched = left + 1, 1 - bound, seat ^ 1, True
            move = tried[left] & 127
            cell, nibble = move >> 3, 2 * (move & 7) + seat
            board ^= nibble << 4 * cell
            gaps ^= 1 << 4 * cell
            hands[seat] ^= 1 << (move & 7)
            for slot in range(4):
                codes[lines_at[cell, slot]] += GAP - nibble - 1
            if answer == NO:
                answer = YES
                history[left, move] += (1600 - history[left, move]) >> 4
            else:
                history[left, move] += (-500 - history[left, move]) >> 4
                tried[left] = _next_move(moves, left, counts[left], tried[left])
                answer = NO if tried[left] == _NO_MOVE else OPEN

        move = tried[left] & 127
        cell, nibble = move >> 3, 2 * (move & 7) + seat
        board ^= nibble << 4 * cell
        gaps ^= 1 << 4 * cell
        hands[seat] ^= 1 << (move & 7)
        for slot in range(4):
            codes[lines_at[cell, slot]] -= GAP - nibble - 1
        left, bound = left - 1, 1 - bound


@kernel
def rate_moves(
    cells: Bytes,
    moves: Bytes,
    table: Words,
    history: Words,
    rows: Bytes,
    words: Words,
    lines_at: Bytes,
    pairs: Bytes,
) -> Words:
    """(score, slips) for each (cell, number) in ``moves``, none of which may complete a line.

    ``analyst.Rating`` defines both. There is no budget, so the board must be nearly solved.
    """
    ratings = np.zeros((len(moves), 2), np.int64)
    endless = _wide(1 << 62)
    left = len(cells) - 1
    for number in cells:
        left -= number > 0
    best = -left
    for index in range(len(moves)):
        cells[moves[index, 0]] = moves[index, 1]
        low, high = -left, left
        while low < high:
            # Draw or not is asked first: a draw is likeliest, and bisection is slowest to find it.
            bound = 0 if low < 0 <= high else 1 if low == 0 else (low + high + 1) >> 1
            if reaches(cells, bound, endless, table, history, rows, words, lines_at, pairs)[0]:
                low = bound
            else:
                high = bound - 1
        cells[moves[index, 0]] = 0
        ratings[index, 0] = -low
        best = max(best, -low)

    for index in range(len(moves)):
        score = ratings[index, 0]
        if best > 0 or left < 2 or score == -left or (score < 0 and best == 0):
            continue
        cells[moves[index, 0]] = moves[index, 1]
        for number in range(1 + (len(cells) - left) % 2, len(cells) + 1, 2):
            held = True
            for other in cells:
                held &= other != number
            for cell in range(len(cells)):
                if held and not cells[cell]:
                    cells[cell] = number
                    ratings[index, 1] += reaches(
                        cells, _wide(score == 0), endless, table, history,
                        rows, words, lines_at, pairs,
                    )[0]  # fmt: skip
                    cells[cell] = 0
        cells[moves[index, 0]] = 0
    return ratings


@inner
def _list_moves(
    moves: Words,
    left: int,
    seat: int,
    hands: Bytes,
    codes: NDArray[np.uint16],
    empties: Bytes,
    notes: Words,
    history: Words,
    rows: Bytes,
    words: Words,
    lines_at: Bytes,
    pairs: Bytes,
) -> tuple[int, int]:
    """Fills ``moves[left]`` with the safe moves, each under a rank: fewest safe replies first.

    Returns their count and -1; or, at once, 1 and a move that leaves no safe reply at all.
    """
    mine, theirs = hands[seat], hands[seat ^ 1]
    forced = 0
    for line in range(10):
        code = codes[line]
        forced |= words[rows[seat, code, FORCED], theirs] << line
        notes[_UNSAFE + line] = words[rows[seat, code, UNSAFE], theirs]
        notes[_THREATS + line] = words[rows[seat, code, THREAT], mine]
        notes[line] = words[rows[seat, code, BARRED_AWAY], mine]
        notes[THROUGH + line] = words[rows[seat, code, BARRED_THROUGH], mine]

    for index in range(left):
        cell = empties[index]
        safe, unblocked, once, twice = _wide(mine), forced, 0, 0
        for slot in range(4):
            line = lines_at[cell, slot]
            safe &= ~notes[_UNSAFE + line]
            unblocked &= ~(1 << line)
            twice |= once & notes[_THREATS + line]
            once |= notes[_THREATS + line]
        notes[_SAFE + index] = safe = 0 if unblocked else safe
        if not safe:
            continue
        held = _times(_wide(theirs), _wide(_ONES)) & ~twice
        replies = 0
        for other_index in range(left):
            other = empties[other_index]
            free = held & (~once | notes[_THREATS + pairs[cell, other, 4]])
            for slot in range(4):
                free &= ~notes[pairs[cell, other, slot]]
            # Counts the bits of each byte.
            free = _plus(free, -((free >> 1) & 0x55 * _ONES))
            free = (free & 0x33 * _ONES) + ((free >> 2) & 0x33 * _ONES)
            replies += (free + (free >> 4)) & 0x0F * _ONES
        notes[_REPLIES + index] = replies
        # Marks the bytes that are zero, then gathers the marks into the bits of one byte.
        zeros = (~_plus(replies, 0x7F * _ONES) >> 7) & _ONES
        traps = (_times(zeros, _wide(0x0102040810204080)) >> 56) & safe
        if traps:
            return 1, 8 * _wide(cell) + _lowest(traps)

    count = 0
    for index in range(left):
        safe, replies = notes[_SAFE + index], notes[_REPLIES + index]
        if safe:
            for bit in range(8):
                move = 8 * _wide(empties[index]) + bit
                rank = 256 * ((replies >> 8 * bit) & 255) + 1600 - history[left, move]
                moves[left, count] = rank << 7 | move
                count += (safe >> bit) & 1
    return count, -1


@inner
def _next_move(moves: Words, left: int, count: int, last: int) -> int:
    """Most nodes try only one move, so picking each in turn beats sorting."""
    best = _NO_MOVE
    for index in range(count):
        move = moves[left, index]
        if last < move < best:
            best = move
    return best


@inner
def _recall(table: Words, shift: int, key: int, bound: int) -> int:
    first = (key >> shift) & (len(table) - 2)
    for slot in range(2):
        entry = table[first + slot]
        if entry and (entry ^ key << 16) >> 16 == 0:
            if (entry & 63) - 32 >= bound:
                return YES
            if ((entry >> 6) & 63) - 32 < bound:
                return NO
    return OPEN


@inner
def _remember(table: Words, shift: int, key: int, left: int, bound: int, answer: int) -> None:
    """The first slot of a pair keeps the emptier board, and the second takes any other."""
    slot = (key >> shift) & (len(table) - 2)
    entry = table[slot]
    if (entry ^ key << 16) >> 16 and (entry >> 12) & 15 >= left:
        slot += 1
        entry = table[slot]
    lower, upper = 0, 63
    if entry and (entry ^ key << 16) >> 16 == 0:
        lower, upper = entry & 63, (entry >> 6) & 63
    if answer == YES:
        lower = max(lower, bound + 32)
    else:
        upper = min(upper, bound + 31)
    table[slot] = key << 16 | (left - 1) << 12 | upper << 6 | lower


@inner
def _plus(one: int, other: int) -> int:
    return _wide(_unsigned(one) + _unsigned(other))


@inner
def _times(one: int, other: int) -> int:
    return _wide(_unsigned(one) * _unsigned(other))


@inner
def _lowest(bits: int) -> int:
    """The place of the lowest set bit."""
    place = 0
    while not (bits >> place) & 1:
        place += 1
    return place
