"""Why input or a move is refused.

Each error carries its facts, and ``str()`` gives one plain sentence that says what is wrong and
what would work. The sentence never repeats free text that a person typed, so it is safe to show
anywhere.
"""

from collections.abc import Iterable
from dataclasses import dataclass


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    """``1, 3 and 5``."""
    *most, last = [str(item) for item in items]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """``1 chip``, ``3 chips``."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


class Refusal(Exception):
    """A request that is turned down with a reason, and changes nothing."""


class Unreadable(Refusal):
    """Text that names no move, board or option."""


class IllegalMove(Refusal):
    """A readable move that the rules forbid."""


class PositionFinished(IllegalMove):
    def __str__(self) -> str:
        return "This position is finished, so no move is left to play."


@dataclass(eq=False)
class OffBoard(IllegalMove):
    cell: str
    last: str

    def __str__(self) -> str:
        return f"{self.cell} is off the board; cells run from a1 to {self.last}."


@dataclass(eq=False)
class CellTaken(IllegalMove):
    cell: str
    free: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.cell} is already filled; choose {listing(self.free, 'or')}."


@dataclass(eq=False)
class NumberTaken(IllegalMove):
    number: int
    free: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.number} is already on the board; you still have {listing(self.free)}."


@dataclass(eq=False)
class NotYourNumber(IllegalMove):
    number: int
    free: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.number} is not one of your numbers; you have {listing(self.free)}."


class NotInLine(IllegalMove):
    def __str__(self) -> str:
        return "Those chips are not in one line; take them from a single row or column."


@dataclass(eq=False)
class Gap(IllegalMove):
    cell: str

    def __str__(self) -> str:
        return f"There is a gap at {self.cell}; take only chips that are next to each other."


@dataclass(eq=False)
class ChipTaken(IllegalMove):
    cell: str

    def __str__(self) -> str:
        return f"{self.cell} is already taken; choose chips that are still on the board."


@dataclass(eq=False)
class NoChip(IllegalMove):
    cell: str

    def __str__(self) -> str:
        return f"{self.cell} is not part of this board; choose a cell that holds a chip."


@dataclass(eq=False)
class OverLimit(IllegalMove):
    asked: int
    most: int

    def __str__(self) -> str:
        return f"{self.asked} chips is over the limit; you may take at most {self.most} now."


@dataclass(eq=False)
class NoSuchPile(IllegalMove):
    pile: str
    piles: tuple[str, ...]

    def __str__(self) -> str:
        return f"There are no chips in pile {self.pile}; take from {listing(self.piles, 'or')}."


@dataclass(eq=False)
class PileTooSmall(IllegalMove):
    pile: str
    chips: int
    most: int

    def __str__(self) -> str:
        held = counted(self.chips, "chip")
        return f"Pile {self.pile} holds only {held}; take at most {self.most}."
