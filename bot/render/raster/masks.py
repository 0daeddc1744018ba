"""Shapes as anti-aliased coverage, drawn once and kept."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from bot.render.raster.palette import OPAQUE, Pixels

Point = tuple[float, float]

_FINE = 4  # Pillow's shapes have hard edges, so they are drawn this much larger and reduced.
_COVERAGE = [round(grey * OPAQUE / 255) for grey in range(256)]


@dataclass(frozen=True, slots=True, eq=False)
class Mask:
    """Equal only to itself, which makes it a cheap part of a cache key."""

    coverage: Pixels
    width: int
    height: int

    @classmethod
    def of(cls, image: Image.Image) -> "Mask":
        return cls(np.asarray(image.point(_COVERAGE)), *image.size)


class Pen:
    """Draws one mask, in the mask's own pixels."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("L", (width * _FINE, height * _FINE))
        self._draw = ImageDraw.Draw(self._image)

    def line(self, points: Sequence[Point], width: float) -> "Pen":
        """With round ends and joints."""
        fine = [(x * _FINE, y * _FINE) for x, y in points]
        self._draw.line(fine, 255, round(width * _FINE))
        for point in fine:
            self._draw.circle(point, (width * _FINE - 1) / 2, 255)
        return self

    def polygon(self, points: Sequence[Point]) -> "Pen":
        self._draw.polygon([(x * _FINE, y * _FINE) for x, y in points], 255)
        return self

    def box(self, radius: float, stroke: float) -> "Pen":
        """Out to the mask's edges, and solid if ``stroke`` is 0."""
        corners = (0, 0, self._image.width - 1, self._image.height - 1)
        fill = None if stroke else 255
        self._draw.rounded_rectangle(corners, radius * _FINE, fill, 255, round(stroke * _FINE))
        return self

    def dash(self, period: float) -> "Pen":
        """Cuts an outline into dashes, leaving its corners whole."""
        width, height = self._image.size
        gap, margin = round(period * _FINE * 0.4), period * _FINE * 1.3
        for length, upright in ((width, True), (height, False)):
            count = max(1, round((length - 2 * margin) / (period * _FINE)))
            for i in range(count + 1):
                at = margin + i * (length - 2 * margin) / count
                self._draw.line((at, 0, at, height) if upright else (0, at, width, at), 0, gap)
        return self

    def mask(self) -> Mask:
        return Mask.of(self._image.reduce(_FINE))


@lru_cache(maxsize=256)
def box(width: int, height: int, radius: float, stroke: float = 0) -> Mask:
    return Pen(width, height).box(radius, stroke).mask()


@lru_cache(maxsize=64)
def dashed_box(width: int, height: int, radius: float, stroke: float) -> Mask:
    return Pen(width, height).box(radius, stroke).dash(max(10, stroke * 3.6)).mask()


def block(width: int, height: int) -> Mask:
    """A sharp rectangle, which costs nothing to make."""
    return Mask(np.broadcast_to(np.uint8(OPAQUE), (height, width)), width, height)


def disc(size: int, stroke: float = 0) -> Mask:
    return box(size, size, size / 2, stroke)


@lru_cache(maxsize=128)
def strokes(size: int, width: float, *lines: tuple[Point, ...]) -> Mask:
    """Lines through points of the unit square, which is inset so that their round ends fit."""
    pen, span = Pen(size, size), size - width
    for line in lines:
        pen.line([(width / 2 + x * span, width / 2 + y * span) for x, y in line], width)
    return pen.mask()


def cross(size: int, width: float) -> Mask:
    return strokes(size, width, ((0, 0), (1, 1)), ((1, 0), (0, 1)))


@lru_cache(maxsize=64)
def polygon(size: int, *corners: Point) -> Mask:
    """A solid shape with softened corners, from points of the unit square."""
    soft = size * 0.14
    points = [(soft / 2 + x * (size - soft), soft / 2 + y * (size - soft)) for x, y in corners]
    return Pen(size, size).polygon(points).line([*points, points[0]], soft).mask()


def star(size: int) -> Mask:
    rays = [(i * math.pi / 5, 0.23 if i % 2 else 0.52) for i in range(10)]
    return polygon(size, *((0.5 + r * math.sin(a), 0.53 - r * math.cos(a)) for a, r in rays))
