"""What can be told about a position with no table: mirrors, parity and the last few chips."""

from collections import Counter

from bot.engine.taking import wins_by_parity
from bot.games.grid import FIRST_COLUMN, SIDE, Run, images, islands, runs
from bot.games.taking import Taking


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
    columns = [column for column in range(SIDE) if chips & FIRST_COLUMN << column]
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
    return wins_by_parity(taking, move.length, left.bit_count())


class Foresight:
    """Judges a move by playing everything out, so the move must leave very few chips."""

    def __init__(self, taking: Taking, chips: int) -> None:
        self._taking = taking
        self._chips = chips
        self._limits = {n: taking.most(taking.limit_after(n), SIDE) for n in range(1, SIDE + 1)}
        self._runs = [run.chips for run in runs(chips)]
        self._seen: dict[tuple[int, int], bool] = {}

    def wins(self, move: Run) -> bool:
        return self._lost(self._chips ^ move.chips, self._limits[move.length], self._runs)

    def _lost(self, left: int, most: int, earlier_runs: list[int]) -> bool:
        if not left:
            return not self._taking.misere
        if (left, most) not in self._seen:
            still = [run for run in earlier_runs if left & run == run]
            self._seen[left, most] = not any(
                self._lost(left ^ run, self._limits[run.bit_count()], still)
                for run in still
                if run.bit_count() <= most
            )
        return self._seen[left, most]
