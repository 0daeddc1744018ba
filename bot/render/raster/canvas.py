"""A list of things to draw, which becomes pixels only where it has not been seen before."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from bot.render.raster import png
from bot.render.raster.masks import Mask
from bot.render.raster.palette import BLENDS, Ink, Pixels, palette
from bot.render.theme import Theme

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_ROW = np.uint16(BLENDS.shape[2])
_NO_INK = Ink.BOARD


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    extension: str
    alt: str
    """What the picture shows, in at most 1,024 characters."""
    caption: str = ""
    """The words that it goes without, because the font lacks their script."""


@dataclass(frozen=True, slots=True, eq=False)
class Tile:
    """Finished pixels, which hide whatever lies under their square."""

    pixels: Pixels
    width: int
    height: int


# What to draw, in which ink (a tile has its own), and its left and top.
_Mark = tuple[Mask | Tile, Ink, int, int]


class Canvas:
    """Things are placed by their centre, and later ones cover earlier ones."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.caption = ""
        """For ``Picture.caption``."""
        self._marks: list[_Mark] = []
        self._cuts = {0, height}

    def paint(self, mask: Mask, ink: Ink, x: float, y: float, align: float = CENTRE) -> None:
        self._marks.append((mask, ink, int(x - mask.width * align), int(y - mask.height / 2)))

    def stamp(self, tile: Tile, x: float, y: float) -> None:
        self._marks.append((tile, _NO_INK, int(x - tile.width / 2), int(y - tile.height / 2)))

    def layer(self, *layers: tuple[Mask, Ink]) -> "Canvas":
        """Paints masks in the middle."""
        for mask, ink in layers:
            self.paint(mask, ink, self.width / 2, self.height / 2)
        return self

    def cut(self, *heights: int) -> None:
        """Says where the parts that change on their own meet. It changes no pixel."""
        self._cuts.update(heights)

    def pixels(self) -> Pixels:
        return _draw(self.width, 0, self.height, self._marks)

    def tile(self) -> Tile:
        return Tile(self.pixels(), self.width, self.height)

    def png(self, theme: Theme) -> bytes:
        cuts = sorted(self._cuts)
        if len(cuts) == 2:
            # A picture without cuts is one of a kind, and its masks are not worth holding on to.
            return png.join(self.width, self.height, palette(theme), [png.compress(self.pixels())])
        starts = cuts[1:-1]
        marks: list[list[Any]] = [[] for _ in cuts[1:]]
        for mark in self._marks:
            first = bisect_right(starts, mark[3])
            for inside in marks[first : bisect_left(starts, mark[3] + mark[0].height) + 1]:
                inside.extend(mark)
        slices = [
            _slice(self.width, top, bottom, *inside)
            for (top, bottom), inside in zip(pairwise(cuts), marks, strict=True)
        ]
        return png.join(self.width, self.height, palette(theme), slices)


@lru_cache(maxsize=8192)
def _slice(width: int, top: int, bottom: int, *flat: Any) -> png.Slice:
    """The marks come end to end: as tuples they would be most of what the collector walks."""
    marks = zip(flat[0::4], flat[1::4], flat[2::4], flat[3::4], strict=True)
    return png.compress(_draw(width, top, bottom, marks))


def _draw(width: int, top: int, bottom: int, marks: Iterable[_Mark]) -> Pixels:
    pixels = np.zeros((bottom - top, width), np.uint8)
    for source, ink, x, y in marks:
        x0, x1 = max(x, 0), min(x + source.width, width)
        y0, y1 = max(y, top), min(y + source.height, bottom)
        if x0 >= x1 or y0 >= y1:
            continue
        under = pixels[y0 - top : y1 - top, x0:x1]
        if isinstance(source, Tile):
            under[:] = source.pixels[y0 - y : y1 - y, x0 - x : x1 - x]
        else:
            coverage = source.coverage[y0 - y : y1 - y, x0 - x : x1 - x]
            under[:] = BLENDS[ink].take(coverage * _ROW + under, mode="clip")
    return pixels
