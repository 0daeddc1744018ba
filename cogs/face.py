"""What a game adds to the Discord side: its buttons and its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from bot.games.rules import Seat
from cogs.controls import Verb
from cogs.screen import Style

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Key:
    """A button that is a move, or half of one."""

    label: str
    verb: Verb
    argument: str
    style: Style = Style.secondary
    enabled: bool = True

    @classmethod
    def pick(cls, label: object, argument: object = None, enabled: bool = True) -> "Key":
        return cls(str(label), Verb.PICK, str(argument or label), enabled=enabled)

    @classmethod
    def move(cls, label: object, move: object, lit: bool = False) -> "Key":
        return cls(str(label), Verb.MOVE, str(move), Style.primary if lit else Style.success)


BACK = Key("Back", Verb.PICK, "")


class Face(Protocol):
    @property
    def key_options(self) -> tuple[str, ...]:
        """The options that the parts of a variant's key stand for."""

    @property
    def seats(self) -> tuple[str, str]:
        """What the seats are called across matches."""

    @property
    def how_to_play(self) -> str: ...

    @property
    def history(self) -> str: ...

    def keys(self, rules: Any, position: Any, picked: str) -> list[list[Key]]:
        """Rows of at most five. ``picked`` is a first tap's argument, and may be anything.

        A last row of just ``BACK`` is shared with Hint, Undo and Resign. These wait for the next
        screen where five rows come before it, and ``BACK`` then joins the fifth.
        """

    def reminder(self, rules: Any) -> str:
        """A rule that the board does not show, for a player who did not choose the variant."""

    def caveat(self, rules: Any, position: Any, computer: Seat) -> str:
        """Owns up to a position in which Hard, in that seat, may not be exact."""

    def holding(self, rules: Any, position: Any, seat: Seat) -> str:
        """What a seat has left to play, in games where that differs between them."""


def in_rows(items: Sequence[T], width: int = 5) -> list[list[T]]:
    return [list(items[start : start + width]) for start in range(0, len(items), width)]
