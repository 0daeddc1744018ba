"""What surrounds every board: the headline, the coordinates, the caption and the legend."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bot.domain.analysis import Value
from bot.games.notation import LETTERS, Cell
from bot.games.rules import Seat
from bot.render import masks
from bot.render.canvas import LEFT, RIGHT, Canvas, Tile
from bot.render.inks import ON, SIDE, SIDE_STROKE, Ink
from bot.render.masks import Mask
from bot.render.scene import Scene
from bot.render.words import VALUE_NAMES, Status, by_value

# Discord shows a picture at about half its size, so no text that matters is under 22 pixels.
MARGIN = 24
HEADER = 76
LETTERS_HEIGHT = 34
FOOTER = 62
LEGEND = 48
KEY = 34
SMALL = 24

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
    return Canvas(24, 32).layer((masks.text(name, 26), Ink.MUTED)).tile()


def corner(size: int) -> int:
    return min(18, size // 6)


def outline(size: int, wider: int = 0, taller: int = 0, *, dashed: bool = False) -> Mask:
    """The frame of one cell, or of one stretched over its neighbours."""
    shape = masks.dashed_box if dashed else masks.box
    return shape(size + wider, size + taller, corner(size), max(3, min(6, size // 15)))


def square(size: int, stroke: float = 0) -> Mask:
    return masks.box(size, size, corner(size), stroke)


def framed(
    scene: Scene, now: Status, emblem: Emblem, width: int, bottom: int, key: str = ""
) -> Canvas:
    """A canvas with all but the board, which ends at ``bottom``. ``key`` explains the values."""
    values = list(by_value(scene))
    canvas = Canvas(width, bottom + FOOTER + (LEGEND + bool(key) * KEY if values else 0))
    canvas.cut(HEADER, bottom)
    _headline(canvas, scene, now, emblem)
    _aside(canvas, scene, now)
    if values:
        _legend(canvas, values, key, bottom)
    ink, size = (Ink.TEXT, 30) if now.finished else (Ink.MUTED, SMALL)
    caption = masks.text(now.detail, size, width - 2 * MARGIN)
    canvas.paint(caption, ink, width / 2, canvas.height - FOOTER / 2 - 2)
    return canvas


def _headline(canvas: Canvas, scene: Scene, now: Status, emblem: Emblem) -> None:
    ink, x = Ink.TEXT, MARGIN
    if now.finished:
        fill = Ink.CELL if now.seat is None else SIDE[now.seat]
        canvas.stamp(_banner(canvas.width, fill), canvas.width / 2, (HEADER - 4) / 2)
        ink = ON.get(fill, ink)
    y = 36 if now.finished else 42
    if now.seat is not None:
        shape = emblem(scene.first_mark, now.seat, 34)
        canvas.paint(shape, ink if now.finished else SIDE_STROKE[now.seat], x + 17, y)
        x += 48
    canvas.paint(masks.text(now.headline, 36), ink, x, y, LEFT)


@lru_cache(maxsize=32)
def _banner(width: int, fill: Ink) -> Tile:
    return Canvas(width, HEADER - 4).layer((masks.block(width, HEADER - 4), fill)).tile()


def _aside(canvas: Canvas, scene: Scene, now: Status) -> None:
    right, y = canvas.width - MARGIN, 36 if now.finished else 43
    if scene.hint is not None:
        words = masks.text(f"Hint {scene.hint}", 26)
        canvas.paint(masks.box(words.width + 32, 46, 23), Ink.HIGHLIGHT, right, y, RIGHT)
        canvas.paint(words, Ink.ON_HIGHLIGHT, right - 16, y, RIGHT)
    elif groups := by_value(scene):
        canvas.paint(masks.text(_tally(groups), SMALL, 240), Ink.TEXT, right, y, RIGHT)
    elif scene.moves:
        ink = ON[SIDE[now.seat]] if now.finished and now.seat is not None else Ink.MUTED
        canvas.paint(masks.text(f"Last move {scene.moves[-1]}", SMALL), ink, right, y, RIGHT)


def _tally(groups: dict[Value, list[Any]]) -> str:
    wins, unsure = groups.get(Value.WIN, []), Value.UNKNOWN in groups
    if not wins:
        return "No proved win" if unsure else "No move wins"
    if len(wins) == 1:
        return f"{wins[0]} wins" if unsure else f"Only {wins[0]} wins"
    return f"{len(wins)} proved wins" if unsure else f"{len(wins)} moves win"


def _legend(canvas: Canvas, values: list[Value], key: str, top: int) -> None:
    names = [masks.text(VALUE_NAMES[value], SMALL) for value in values]
    x = (canvas.width - sum(name.width + 68 for name in names) + 24) / 2
    for value, name in zip(values, names, strict=True):
        badge(canvas, value, "n", 36, x + 18, top + 32)
        canvas.paint(name, Ink.TEXT, x + 42, top + 32, LEFT)
        x += name.width + 68
    if key:
        canvas.paint(masks.text(key, SMALL), Ink.MUTED, canvas.width / 2, top + 76)


def badge(canvas: Canvas, value: Value, label: str, size: int, x: float, y: float) -> None:
    """A move's value by shape: a disc wins, a ring draws, a bare label loses, "?" is unknown."""
    ink, widest = Ink.TEXT, round(size * 0.72)
    if value is Value.WIN:
        canvas.paint(masks.disc(size), Ink.HIGHLIGHT_STROKE, x, y)
        ink = Ink.ON_HIGHLIGHT_STROKE
    elif value is Value.DRAW:
        canvas.paint(masks.disc(size, max(2, size / 16)), Ink.TEXT, x, y)
    elif value is Value.LOSS:
        ink = Ink.MUTED
    else:
        label, widest = f"{label}?", size - 2
    canvas.paint(masks.text(label, round(size * 0.66), widest), ink, x, y)


def chip(size: int, *, hinted: bool = False) -> list[tuple[Mask, Ink]]:
    """Solid, and in neither side's colour, so that nobody takes it for an O."""
    if hinted:
        return [
            (masks.disc(size), Ink.HIGHLIGHT_STROKE),
            (masks.star(2 * round(size * 0.26)), Ink.ON_HIGHLIGHT_STROKE),
        ]
    rim = masks.disc(size - 2 * round(size * 0.13), max(1.5, size / 26))
    return [(masks.disc(size), Ink.CHIP), (rim, Ink.CHIP_RIM)]
