"""Why input or a move is refused.

A refusal carries its facts, and its ``words`` say what is wrong and what would work. They never
repeat free text that a person typed, so they are safe to show anywhere.
"""

from dataclasses import dataclass
from typing import ClassVar

from bot.text import ENGLISH, Message, Text, all_of, msg, one_of, plural


class Refusal(Exception):
    """A request that is turned down with a reason, and changes nothing."""

    template: ClassVar[Message] = msg("That cannot be done; try something else.")
    """Its facts fill the gaps of the same names."""

    @property
    def words(self) -> Text:
        return self.template(**vars(self))

    def __str__(self) -> str:
        return ENGLISH(self.words)


@dataclass(eq=False)
class Unreadable(Refusal):
    """Text that names no move, board or option."""

    text: Text

    @property
    def words(self) -> Text:
        return self.text


class IllegalMove(Refusal):
    """A readable move that the rules forbid."""


class PositionFinished(IllegalMove):
    template = msg("This position is finished, so no move is left to play.")


@dataclass(eq=False)
class OffBoard(IllegalMove):
    cell: str
    last: str
    # Translators: {last} is a cell.
    template = msg("{cell} is off the board; cells run from a1 to {last}.")


@dataclass(eq=False)
class CellTaken(IllegalMove):
    cell: str
    free: tuple[str, ...]

    @property
    def words(self) -> Text:
        return msg(
            "{cell} is already filled; choose {free}.", cell=self.cell, free=one_of(self.free)
        )


@dataclass(eq=False)
class NumberTaken(IllegalMove):
    number: int
    free: tuple[int, ...]

    @property
    def words(self) -> Text:
        return msg(
            "{number} is already on the board; you still have {free}.",
            number=self.number,
            free=all_of(self.free),
        )


@dataclass(eq=False)
class NotYourNumber(IllegalMove):
    number: int
    free: tuple[int, ...]

    @property
    def words(self) -> Text:
        return msg(
            "{number} is not one of your numbers; you have {free}.",
            number=self.number,
            free=all_of(self.free),
        )


class NotInLine(IllegalMove):
    template = msg("Those chips are not in one line; take them from a single row or column.")


@dataclass(eq=False)
class Gap(IllegalMove):
    cell: str
    template = msg("There is a gap at {cell}; take only chips that are next to each other.")


@dataclass(eq=False)
class ChipTaken(IllegalMove):
    cell: str
    template = msg("{cell} is already taken; choose chips that are still on the board.")


@dataclass(eq=False)
class NoChip(IllegalMove):
    cell: str
    template = msg("{cell} is not part of this board; choose a cell that holds a chip.")


@dataclass(eq=False)
class OverLimit(IllegalMove):
    count: int
    most: int
    template = plural(
        "{count} chip is over the limit; you may take at most {most} now.",
        "{count} chips is over the limit; you may take at most {most} now.",
    )


class OverRoll(OverLimit):
    """``most`` is the roll."""

    @property
    def words(self) -> Text:
        return plural(
            "The die shows {count}, so you may take only {count} chip.",
            "The die shows {count}, so you may take at most {count} chips.",
            self.most,
        )


class NotRolled(IllegalMove):
    template = msg("The die has not been rolled yet, so no move can be played.")


@dataclass(eq=False)
class NoSuchPile(IllegalMove):
    pile: str
    piles: tuple[str, ...]

    @property
    def words(self) -> Text:
        # Translators: {piles} is a list of piles' letters.
        return msg(
            "There are no chips in pile {pile}; take from {piles}.",
            pile=self.pile,
            piles=one_of(self.piles),
        )


@dataclass(eq=False)
class PileTooSmall(IllegalMove):
    pile: str
    count: int
    most: int
    template = plural(
        "Pile {pile} holds only {count} chip; take at most {most}.",
        "Pile {pile} holds only {count} chips; take at most {most}.",
    )
