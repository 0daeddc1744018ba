"""What can be told about a position with no table: mirrors, parity and the last few chips."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from bot.engine.taking import parity_loses
from bot.games.grid import SIDE, Run, images, islands, runs
from bot.games.taking import RuleSet, Taking

_FIRST_COLUMN = sum(1 << row * SIDE for row in range(SIDE))


def is_mirrored(chips: int) -> bool:
    """Whether a half turn maps the chips onto themselves, and no run overlaps its own image.

    Every move can then be answered by its image, which no limit forbids, as it is just as long.
    """
    if not chips:
        return True
    squares = f"{chips:b}".rstrip("0")
    if squares != squares[::-1]:
        return False
    first, last = chips.bit_length() - len(squares), chips.bit_length() - 1
    columns = [column for column in range(SIDE) if chips & _FIRST_COLUMN << column]
    # Twice the centre's row and column. A row of bits can also read the same both ways by
    # wrapping round the edge of the grid, and then the columns disagree.
    down, across = first // SIDE + last // SIDE, first % SIDE + last % SIDE
    if across != columns[0] + columns[-1]:
        return False
    if down % 2 and across % 2:
        return True
    return not chips >> (down // 2 * SIDE + across // 2) & 1


def has_twin_islands(chips: int) -> bool:
    """Whether the islands come in pairs of one shape."""
    return all(n % 2 == 0 for n in Counter(min(images(part)) for part in islands(chips)).values())


def are_lone(chips: int) -> bool:
    """Whether no two chips touch."""
    return all(run.length == 1 for run in runs(chips))


def wins_by_theorem(taking: Taking, chips: int, move: Run) -> bool | None:
    """Whether ``move`` wins, where mirroring or parity proves it either way."""
    left = chips & ~move.chips
    if not taking.misere and is_mirrored(left):
        return True
    if taking.rule_set is RuleSet.GAME_2:
        # Whoever parity favours takes 1, after which nobody may take more.
        if not parity_loses(taking, left.bit_count()):
            return False
        if move.length == 1:
            return True
    return None


def foresight(taking: Taking, chips: int) -> Callable[[Run], bool]:
    """Tells whether a move wins by playing everything out, so it must leave very few chips."""

    @cache
    def allowed(taken: int) -> list[tuple[int, int]]:
        most = taking.most(taking.limit_after(taken), SIDE)
        return [(run.chips, run.length) for run in runs(chips) if run.length <= most]

    @cache
    def lost(left: int, taken: int) -> bool:
        if not left:
            return not taking.misere
        for run, length in allowed(taken):
            if left & run == run and lost(left ^ run, length if limited else SIDE):
                return False
        return True

    limited = bool(taking.factor)
    return lambda move: lost(chips ^ move.chips, move.length if limited else SIDE)
