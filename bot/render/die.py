"""The die, which stands beside the shape of the player who rolled it."""

from functools import lru_cache

import numpy as np

from bot.render.raster import masks
from bot.render.raster.masks import Mask

_SMALLEST = 56
"""A phone shows less than half of this."""
_GAP = 14
_PIPS = {1: (0.5,), 2: (0.29, 0.71), 3: (0.25, 0.5, 0.75)}
"""How far along the diagonal each lies."""


@lru_cache(maxsize=128)
def with_die(emblem: Mask, roll: int) -> Mask:
    size = max(_SMALLEST, emblem.height)
    pips = masks.Pen(size, size)
    for along in _PIPS[roll]:
        pips.line([(along * size, (1 - along) * size)] * 2, size * 0.23)
    face = masks.box(size, size, size * 0.2).coverage - pips.mask().coverage
    above = (size - emblem.height) // 2
    shape = np.pad(emblem.coverage, ((above, size - emblem.height - above), (0, _GAP)))
    return Mask(np.hstack([shape, face]), emblem.width + _GAP + size, size)
