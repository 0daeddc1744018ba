"""The palette: which index means what, and the colours that a theme gives them.

Pixels hold indexes, never colours, so whatever is drawn and compressed once serves every theme.

    0 .. 19     the inks
    20 ..       for each pair of inks that may touch, the 7 shades between them (anti-aliasing)
"""

from enum import IntEnum, auto
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.render.colours import WHITE, contrast, ink_on, mix, strengthened, tint
from bot.render.theme import Theme

Pixels = NDArray[np.uint8]

OPAQUE = 8
"""Coverage runs from 0 to this."""


class Ink(IntEnum):
    BOARD = 0
    CELL = auto()
    FAINT = auto()
    MUTED = auto()
    TEXT = auto()
    CHIP = auto()
    CHIP_RIM = auto()
    ACCENT = auto()
    # Fills are the theme's own colours, each with an ink for the text on it.
    FIRST = auto()
    SECOND = auto()
    HIGHLIGHT = auto()
    ON_FIRST = auto()
    ON_SECOND = auto()
    ON_HIGHLIGHT = auto()
    # Strokes are the same colours, lightened or darkened if they would not show on the board.
    FIRST_STROKE = auto()
    SECOND_STROKE = auto()
    HIGHLIGHT_STROKE = auto()
    # Rims go round fills, and must show on a cell as well.
    FIRST_RIM = auto()
    SECOND_RIM = auto()
    HIGHLIGHT_RIM = auto()


SIDE = (Ink.FIRST, Ink.SECOND)
SIDE_STROKE = (Ink.FIRST_STROKE, Ink.SECOND_STROKE)
ON = {
    Ink.FIRST: Ink.ON_FIRST,
    Ink.SECOND: Ink.ON_SECOND,
    Ink.HIGHLIGHT: Ink.ON_HIGHLIGHT,
}
RIM = dict(zip(ON, (Ink.FIRST_RIM, Ink.SECOND_RIM, Ink.HIGHLIGHT_RIM), strict=True))
"""Goes round a fill, and shows only where the fill alone would be lost on its ground."""

_FIGURES = (Ink.FAINT, Ink.MUTED, Ink.TEXT, Ink.CHIP, Ink.HIGHLIGHT_STROKE, *RIM.values())
_PAIRS = (
    *((ground, figure) for ground in (Ink.BOARD, Ink.CELL) for figure in _FIGURES),
    *((Ink.BOARD, figure) for figure in (*ON, *SIDE_STROKE)),
    *ON.items(),
    *RIM.items(),
    (Ink.BOARD, Ink.CELL),
    (Ink.BOARD, Ink.ACCENT),
    (Ink.CHIP, Ink.CHIP_RIM),
    (Ink.FAINT, Ink.FIRST_RIM),
)
_SHADES = [(one, other, step) for one, other in _PAIRS for step in range(1, OPAQUE)]


def _blends() -> Pixels:
    nearest = [*Ink, *(one if step <= OPAQUE // 2 else other for one, other, step in _SHADES)]
    shade = {key: len(Ink) + index for index, key in enumerate(_SHADES)}
    shade |= {(other, one, OPAQUE - step): index for (one, other, step), index in shade.items()}
    table = np.zeros((len(Ink), OPAQUE + 1, len(nearest)), np.uint8)
    for ink in Ink:
        for index, under in enumerate(nearest):
            hard_edge = [ink if step >= OPAQUE // 2 else index for step in range(OPAQUE + 1)]
            table[ink, :, index] = [shade.get((under, ink, s), i) for s, i in enumerate(hard_edge)]
    return table


BLENDS = _blends()
"""``BLENDS[ink, coverage, index]`` is what a pixel becomes when ``ink`` partly covers it."""


def colours(theme: Theme) -> dict[Ink, int]:
    board, text = theme.board, ink_on(theme.board)
    shade = tint(board, 0.8 if text == WHITE else 0.4)
    cell = mix(board, shade, 0.12)
    if contrast(cell, board) < 1.2 and text == WHITE:
        # Next to black, the usual step is too small to see.
        cell = mix(board, shade, 0.22)
    if contrast(cell, text) < 7:
        # On a mid-tone board, a cell any nearer to the text would make that hard to read.
        cell = mix(board, ink_on(text), 0.2)
    grounds = (board, cell)
    chip = strengthened(tint(board, 0.88 if text == WHITE else 0.52), grounds, 3)
    return {
        Ink.BOARD: board,
        Ink.CELL: cell,
        Ink.FAINT: mix(board, text, 0.24),
        Ink.MUTED: strengthened(mix(board, text, 0.66), grounds, 4.5),
        Ink.TEXT: strengthened(mix(board, text, 0.94), grounds, 7),
        Ink.CHIP: chip,
        Ink.CHIP_RIM: mix(chip, board, 0.25),
        Ink.ACCENT: theme.accent,
        Ink.FIRST: theme.first,
        Ink.SECOND: theme.second,
        Ink.HIGHLIGHT: theme.highlight,
        Ink.ON_FIRST: _text_on(theme.first),
        Ink.ON_SECOND: _text_on(theme.second),
        Ink.ON_HIGHLIGHT: _text_on(theme.highlight),
        Ink.FIRST_STROKE: strengthened(theme.first, [board], 3),
        Ink.SECOND_STROKE: strengthened(theme.second, [board], 3),
        Ink.HIGHLIGHT_STROKE: strengthened(theme.highlight, [board], 3),
        Ink.FIRST_RIM: strengthened(theme.first, grounds, 3),
        Ink.SECOND_RIM: strengthened(theme.second, grounds, 3),
        Ink.HIGHLIGHT_RIM: strengthened(theme.highlight, grounds, 3),
    }


def _text_on(fill: int) -> int:
    return strengthened(mix(fill, ink_on(fill), 0.88), [fill], 7)


@lru_cache(maxsize=2048)
def palette(theme: Theme) -> bytes:
    """Red, green and blue for every index."""
    of = colours(theme)
    shades = (mix(of[one], of[other], step / OPAQUE) for one, other, step in _SHADES)
    return b"".join(colour.to_bytes(3) for colour in (*(of[ink] for ink in Ink), *shades))
