"""What a game's module in this package provides."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from bot.games.rules import AnyRules, Seat, replay
from bot.render.raster.canvas import Canvas
from bot.render.raster.masks import Mask
from bot.render.raster.palette import Ink
from bot.render.scene import Scene
from bot.render.words import Status
from bot.text import Language, Text

Line = list[tuple[str, Ink]]
"""A line of a text board, in pieces that a terminal may colour."""


class Lesson(NamedTuple):
    """One of the four panels that teach a game."""

    scene: Scene
    caption: Text
    allowed: bool = True


def example(rules: AnyRules, moves: str = "", hint: str | None = None) -> Scene:
    """The scene after moves in notation. The hint need not be legal, so a lesson can forbid it."""
    played = tuple(map(rules.read_move, moves.split()))
    return Scene(rules, replay(rules, played)[-1], played, hint=hint and rules.read_move(hint))


def bare_rows(lines: Sequence[Line]) -> str:
    """A text board without its rules and empty rows."""
    rows = ("".join(text for text, _ in line).rstrip() for line in lines)
    return "\n".join(row for row in rows if row.strip(" +-"))


class Artist(Protocol):
    SAMPLE: str
    """Moves on the usual board that show off both sides' colours."""

    def emblem(self, first_mark: str, seat: Seat, size: int) -> Mask:
        """The shape that stands for a seat."""

    def ending(self, scene: Scene) -> Text:
        """How the position was decided, supposing that it is finished."""

    def draw(self, scene: Scene, now: Status, say: Language) -> Canvas:
        """The whole picture."""

    def miniature(
        self, canvas: Canvas, scene: Scene, x: int, y: int, width: int, height: int
    ) -> None:
        """The bare board, centred on a point and no larger than given."""

    def describe(self, scene: Scene) -> list[Text]:
        """The whole board in sentences, about 700 characters at most."""

    def recite(self, scene: Scene) -> list[Text]:
        """As much of ``describe`` as is worth hearing after every move."""

    def tell(self, player: Text, move: Any) -> Text:
        """A sentence with no full stop, which says that ``player`` made the move."""

    def write_small(self, scene: Scene, say: Language) -> str:
        """The bare board in as few lines as it allows."""

    def write(self, scene: Scene) -> tuple[list[Line], list[Text]]:
        """The board in ASCII, at most 32 columns wide, and notes that explain its signs."""

    def lessons(self) -> Sequence[Lesson]: ...
