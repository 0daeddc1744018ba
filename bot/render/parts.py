"""What every board is drawn with: its grid, frames, chips, value badges and their legend."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache

from bot.games.analysis import Value
from bot.games.notation import LETTERS, Cell
from bot.games.rules import Seat
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import LEFT, Canvas, Tile
from bot.render.raster.masks import Mask
from bot.render.raster.palette import ON, RIM, Ink
from bot.render.scene import Scene
from bot.render.words import CHANCE_NAMES, VALUE_NAMES, by_value
from bot.text import Language, Text, lines

# A phone shows a picture 270 pixels wide, so no text that matters is under 22 pixels. A board and
# its buttons share the screen only if the picture is at most 158 high there, or 374 here.
WIDTH = 640
SPAN = 324
"""The side of a square board that has the status beside it."""
MARGIN = 24
HEADER = 76
LETTERS_HEIGHT = 34
FOOT = 12
LEGEND = 52
KEY = 38
SMALL = 24
ANY_NUMBER = "n"
_BADGES = {Value.WIN: "●", Value.DRAW: "○", Value.LOSS: "n", Value.UNKNOWN: "n?"}
"""As near as text comes to each ``badge``."""

Emblem = Callable[[str, Seat, int], Mask]
"""A seat's shape, given the first seat's mark and a size."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Where the cells of a board lie."""

    left: int
    top: int
    pitch: int
    gap: int = 4
    """The most that is left free on each side of a cell."""

    @property
    def size(self) -> int:
        return self.pitch - 2 * min(self.gap, max(2, self.pitch // 22))

    def centre(self, cell: Cell) -> tuple[float, float]:
        x, y = (cell.column + 0.5) * self.pitch, (cell.row + 0.5) * self.pitch
        return self.left + x, self.top + y

    def label(self, canvas: Canvas, rows: int, columns: int) -> None:
        middles = [(index + 0.5) * self.pitch for index in range(max(rows, columns))]
        for column in range(columns):
            canvas.stamp(_coordinate(LETTERS[column]), self.left + middles[column], self.top - 17)
        for row in range(rows):
            canvas.stamp(_coordinate(str(row + 1)), self.left - 17, self.top + middles[row])
        canvas.cut(*(self.top + row * self.pitch for row in range(rows + 1)))

    def outline(self, canvas: Canvas, first: Cell, last: Cell, *, dashed: bool = False) -> None:
        """Frames cells: solid for the last move, dashed for a hint."""
        (x0, y0), (x1, y1) = self.centre(first), self.centre(last)
        mask = outline(self.size, round(x1 - x0), round(y1 - y0), dashed=dashed)
        canvas.paint(mask, Ink.HIGHLIGHT_STROKE, (x0 + x1) / 2, (y0 + y1) / 2)


@lru_cache(maxsize=16)
def _coordinate(name: str) -> Tile:
    return Canvas(24, 32).layer((lettering.line(name, 26), Ink.MUTED)).tile()


def corner(size: int) -> int:
    return min(18, size // 6)


def outline(size: int, wider: int = 0, taller: int = 0, *, dashed: bool = False) -> Mask:
    """The frame of one cell, or of one stretched over its neighbours."""
    shape = masks.dashed_box if dashed else masks.box
    return shape(size + wider, size + taller, corner(size), max(3, min(6, size // 15)))


def square(size: int, stroke: float = 0) -> Mask:
    return masks.box(size, size, corner(size), stroke)


def canvas_for(scene: Scene, width: int, bottom: int, say: Language, key: Text = "") -> Canvas:
    """A canvas for a board that ends at ``bottom``, with the legend of its values and ``key``."""
    called = CHANCE_NAMES if scene.chances else VALUE_NAMES
    names = {value: say(called[value]) for value in by_value(scene)}
    legend = bool(names) and all(map(lettering.can_draw, names.values()))
    canvas = Canvas(width, bottom + FOOT + legend * (LEGEND + bool(key) * KEY))
    canvas.cut(bottom)
    if names and not legend:
        signed = (f"{_BADGES[value]} {name}" for value, name in names.items())
        canvas.caption = say(lines(" · ".join(signed), key))
    if legend:
        _legend(canvas, names, bottom + 32)
        explained = lettering.line(say(key), SMALL, width - 2 * MARGIN)
        canvas.paint(explained, Ink.MUTED, width / 2, bottom + 76)
    return canvas


def _legend(canvas: Canvas, names: dict[Value, str], y: int) -> None:
    labels = sharing_a_line(names.values(), SMALL, canvas.width - 68 * len(names))
    x = (canvas.width - sum(label.width + 68 for label in labels) + 24) / 2
    for value, label in zip(names, labels, strict=True):
        badge(canvas, value, ANY_NUMBER, 36, x + 18, y)
        canvas.paint(label, Ink.TEXT, x + 42, y, LEFT)
        x += label.width + 68


def undrawn(say: Language, *texts: Text, signs: str = "") -> str:
    """Those that the font cannot draw, a line each, for a caption. ``signs`` has a word for each
    text, which says where in the picture it belongs."""
    marks = signs.split() or [""] * len(texts)
    worded = zip(marks, map(say, texts), strict=True)
    return "\n".join(
        f"{m} {words}".lstrip() for m, words in worded if not lettering.can_draw(words)
    )


def sharing_a_line(labels: Collection[str], size: int, room: int) -> list[Mask]:
    """Labels in one size, shrunk until their widths add up to no more than ``room``."""
    while size > 1 and sum(lettering.line(label, size).width for label in labels) > room:
        size -= 1
    return [lettering.line(label, size) for label in labels]


def badge(canvas: Canvas, value: Value, label: str, size: int, x: float, y: float) -> None:
    """A move's value by shape: a disc wins, a ring draws, a bare label loses, "?" is unknown."""
    ink, widest = Ink.TEXT, round(size * 0.72)
    if value is Value.WIN:
        for mask, layer in highlighted_disc(size):
            canvas.paint(mask, layer, x, y)
        ink = Ink.ON_HIGHLIGHT
    elif value is Value.DRAW:
        canvas.paint(masks.disc(size, max(2, size / 16)), Ink.TEXT, x, y)
    elif value is Value.LOSS:
        ink = Ink.MUTED
    else:
        label, widest = f"{label}?", size - 2
    canvas.paint(lettering.line(label, round(size * 0.66), widest), ink, x, y)


def highlighted_disc(size: int) -> list[tuple[Mask, Ink]]:
    return [(masks.disc(size), RIM[Ink.HIGHLIGHT]), (masks.disc(size - 4), Ink.HIGHLIGHT)]


def picked(size: int) -> tuple[Mask, Ink]:
    """What is picked is shown in negative: in the board's colour, on this tile."""
    return square(size), Ink.TEXT


def chip(size: int, *, hinted: bool = False, negative: bool = False) -> list[tuple[Mask, Ink]]:
    """Solid, and in neither side's colour, so that nobody takes it for an O."""
    star = masks.star(2 * round(size * 0.26))
    if negative:
        return [(masks.disc(size), Ink.BOARD), *([(star, Ink.TEXT)] if hinted else [])]
    if hinted:
        return [*highlighted_disc(size), (star, ON[Ink.HIGHLIGHT])]
    rim = masks.disc(size - 2 * round(size * 0.13), max(1.5, size / 26))
    return [(masks.disc(size), Ink.CHIP), (rim, Ink.CHIP_RIM)]
