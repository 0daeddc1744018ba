"""The opponents' faces, in a theme's colours."""

from functools import cache

from bot.render.raster import masks
from bot.render.raster.canvas import Canvas
from bot.render.raster.masks import Mask, Pen, Point
from bot.render.raster.palette import ON, Ink
from bot.render.theme import Theme

SIZE = 160
_MIDDLE = SIZE / 2
_INKS = (Ink.HIGHLIGHT, Ink.FIRST, Ink.SECOND)


class _Face:
    """Whatever is drawn on the left is mirrored on the right. ``x`` counts from the middle."""

    def __init__(self, ink: Ink) -> None:
        self.canvas = Canvas(SIZE, SIZE)
        self._ink = ink

    def oval(self, x: int, y: int, width: int, height: int = 0, mark: bool = False) -> None:
        height = height or width
        for side in {x, -x}:
            mask = masks.box(width, height, min(width, height) / 2)
            self._paint(mask, mark, _MIDDLE + side, y)

    def shape(self, *corners: Point, mark: bool = False) -> None:
        pen = Pen(SIZE, SIZE)
        for points in _mirrored(corners):
            pen.polygon(points).line([*points, points[0]], 5)
        self._paint(pen.mask(), mark)

    def line(self, *through: Point, mark: bool = True) -> None:
        pen = Pen(SIZE, SIZE)
        for points in _mirrored(through):
            pen.line(points, 5)
        self._paint(pen.mask(), mark)

    def _paint(self, mask: Mask, mark: bool, x: float = _MIDDLE, y: float = _MIDDLE) -> None:
        self.canvas.paint(mask, ON[self._ink] if mark else self._ink, x, y)


def _mirrored(points: tuple[Point, ...]) -> list[list[Point]]:
    return [[(_MIDDLE + side * x, y) for x, y in points] for side in (1, -1)]


def _chick(face: _Face) -> None:
    face.line((0, 44), (0, 18), mark=False)
    face.line((2, 44), (16, 24), mark=False)
    face.oval(0, 90, 106)
    face.oval(22, 80, 14, mark=True)
    face.shape((0, 93), (11, 96), (0, 110), mark=True)


def _mouse(face: _Face) -> None:
    face.oval(40, 48, 56)
    face.oval(0, 94, 86, 78)
    face.shape((0, 100), (34, 114), (0, 142))
    face.oval(17, 92, 12, mark=True)
    face.oval(0, 124, 15, mark=True)


def _frog(face: _Face) -> None:
    face.oval(32, 54, 46)
    face.oval(0, 96, 132, 78)
    face.oval(32, 54, 18, mark=True)
    face.line((0, 114), (16, 112), (30, 107), (42, 98))


def _rabbit(face: _Face) -> None:
    face.oval(20, 48, 28, 76)
    face.oval(20, 44, 8, 40, mark=True)
    face.oval(0, 110, 90, 76)
    face.oval(19, 104, 12, mark=True)
    face.line((6, 116), (0, 122), (0, 127), (9, 132))


def _cat(face: _Face) -> None:
    face.shape((12, 56), (50, 24), (54, 84))
    face.oval(0, 92, 116, 90)
    face.oval(23, 84, 10, 22, mark=True)
    face.shape((0, 102), (5, 102), (0, 108), mark=True)
    face.line((22, 106), (46, 102))
    face.line((22, 115), (42, 119))


def _bear(face: _Face) -> None:
    face.oval(42, 44, 38)
    face.oval(42, 42, 14, mark=True)
    face.oval(0, 90, 118, 104)
    face.oval(24, 80, 12, mark=True)
    face.oval(0, 101, 28, 18, mark=True)
    face.line((0, 106), (0, 118), (13, 123))


def _fox(face: _Face) -> None:
    face.shape((0, 54), (18, 54), (50, 18), (54, 70), (66, 92), (0, 142))
    face.line((15, 92), (34, 82))
    face.shape((36, 52), (44, 43), (45, 58), mark=True)
    face.oval(0, 126, 15, mark=True)


def _owl(face: _Face) -> None:
    face.shape((0, 42), (54, 22), (54, 84), (0, 84))
    face.oval(0, 90, 114, 104)
    face.oval(25, 76, 42, mark=True)
    face.oval(25, 76, 31)
    face.oval(25, 76, 16, mark=True)
    face.shape((0, 99), (6, 102), (0, 118), mark=True)


_FACES = (_chick, _mouse, _frog, _rabbit, _cat, _bear, _fox, _owl)


@cache
def _drawn(rung: int) -> Canvas:
    face = _Face(_INKS[(rung - 1) % len(_INKS)] if rung < len(_FACES) else Ink.HIGHLIGHT)
    _FACES[rung - 1](face)
    face.canvas.cut(SIZE // 2)  # A picture with cuts is compressed only once.
    return face.canvas


def emblem(rung: int, theme: Theme) -> bytes:
    """A PNG."""
    return _drawn(rung).png(theme)
