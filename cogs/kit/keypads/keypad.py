"""What a game adds to the Discord side: its options, its buttons and its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from bot.render.scene import Picked
from bot.text import Text, msg
from cogs.kit.controls import Control, KitVerb, Verb
from cogs.kit.options import GameOptions
from cogs.kit.screen import Button, Style

T = TypeVar("T")


class Key(NamedTuple):
    """A button that is a move, or half of one."""

    label: Text
    verb: Verb
    argument: str
    style: Style = Style.secondary
    enabled: bool = True
    spoken: Text | None = None

    def read_as(self, spoken: Text) -> "Key":
        return self._replace(spoken=spoken)

    def button(self, control: Control, usable: bool = True) -> Button:
        spoken = self.spoken
        if self.style is Style.primary:
            # Translators: a button that has been tapped, as a screen reader says it. {label} is a
            # key's label.
            spoken = msg("{label}, selected", label=spoken or self.label)
        return Button(self.label, control, self.style, self.enabled and usable, spoken)

    @classmethod
    def pick(cls, label: Text, argument: object, enabled: bool = True) -> "Key":
        return cls(label, KitVerb.PICK, str(argument), enabled=enabled)

    @classmethod
    def move(cls, label: Text, move: object, lit: bool = False) -> "Key":
        return cls(label, KitVerb.MOVE, str(move), Style.primary if lit else Style.success)

    @classmethod
    def lit(cls, label: Text) -> "Key":
        """The key that was just tapped. Tapping it again lets go."""
        return cls(label, KitVerb.PICK, "", Style.primary)


@dataclass(frozen=True, slots=True)
class HalfMove:
    marked: Picked
    next_step: Text


class Keypad(Protocol):
    options: GameOptions
    seats: tuple[Text, Text] = (msg("Moving first"), msg("Moving second"))
    """What the seats are called across matches."""
    how_to_play: Text
    history: Text

    def keys(self, rules: Any, position: Any, picked: str) -> list[list[Key]]:
        """At most four rows of five. ``picked`` is a first tap's argument, and may be anything.

        A first tap never changes the number of rows, nor puts a move where the finger is, so a
        double tap plays nothing by accident.
        """

    def half_move(self, rules: Any, position: Any, picked: str) -> HalfMove | None:
        """``None`` if ``picked`` begins no legal move."""

    def how_to_tap(self, rules: Any) -> Text: ...


def in_rows(items: Sequence[T], width: int = 5) -> list[list[T]]:
    return [list(items[start : start + width]) for start in range(0, len(items), width)]
