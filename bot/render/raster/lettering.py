"""Text as masks, fitted to its space. docs/themes.md says how the font is made."""

import math
import re
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from threading import Lock

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.render.raster.masks import Mask

_CAP_HEIGHT = 0.727
_FONT = (files("bot.render.raster") / "fonts" / "Inter-SemiBold.otf").read_bytes()
_FONT_LOCK = Lock()  # A FreeType face is not safe to share between threads.
_NOT_A_CHARACTER = "\uffff"
_NOTHING = Mask(np.zeros((0, 0), np.uint8), 0, 0)


@lru_cache(maxsize=96)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_FONT), size)


@lru_cache(maxsize=4096)
def _glyph(character: str) -> bytes:
    with _FONT_LOCK:
        return bytes(_font(16).getmask(character))


@lru_cache(maxsize=1024)
def can_draw(words: str) -> bool:
    """Whether the font has every character. Those that it lacks all get the same glyph."""
    return _glyph(_NOT_A_CHARACTER) not in map(_glyph, words)


@lru_cache(maxsize=1024)
def line(words: str, size: int, widest: int | None = None) -> Mask:
    """One line, with its capitals centred from top to bottom, shrunk to fit ``widest``.

    It is empty if the font cannot draw the words.
    """
    if not words or not can_draw(words):
        return _NOTHING
    with _FONT_LOCK:
        while widest is not None and size > 1 and _width(words, size) > widest:
            size -= 1
        left, top, _, bottom = _font(size).getbbox(words, anchor="ls")
        middle = round(size * _CAP_HEIGHT / 2)
        half = math.ceil(max(round(size * 0.62), -top - middle, bottom + middle))
        image = Image.new("L", (_width(words, size), 2 * half))
        origin = (1 - min(0, left), half + middle)
        ImageDraw.Draw(image).text(origin, words, 255, _font(size), anchor="ls")
    return Mask.of(image)


def _width(words: str, size: int) -> int:
    left, _, right, _ = _font(size).getbbox(words, anchor="ls")
    return math.ceil(right - min(0, left)) + 2


@lru_cache(maxsize=512)
def paragraph(words: str, size: int, widest: int, tallest: int) -> Mask:
    """Centred lines, broken at spaces, and shrunk until they fit. Empty as ``line`` is."""
    if not can_draw(words):
        return _NOTHING
    while True:
        lines = [line(part, size) for part in _wrapped(words, size, widest)]
        width, height = max(mask.width for mask in lines), sum(mask.height for mask in lines)
        if size == 1 or (width <= widest and height <= tallest):
            break
        size -= 1
    coverage, top = np.zeros((height, width), np.uint8), 0
    for mask in lines:
        left = (width - mask.width) // 2
        coverage[top : top + mask.height, left : left + mask.width] = mask.coverage
        top += mask.height
    return Mask(coverage, width, height)


def _wrapped(words: str, size: int, widest: int) -> list[str]:
    first, *others = re.split(r"(?<!\+) (?!\+)", words)  # A sum stays on one line.
    lines = [first]
    with _FONT_LOCK:
        for word in others:
            if _width(f"{lines[-1]} {word}", size) <= widest:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines
