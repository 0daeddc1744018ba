import zlib

import numpy as np

from bot.render.raster import png
from bot.render.raster.palette import palette
from bot.render.theme import DEFAULT_THEME


def test_joined_slices_make_a_stream_that_zlib_verifies():
    pixels = np.random.default_rng(0).integers(0, 256, (300, 400), np.uint8)
    slices = [png.compress(part) for part in np.split(pixels, [1, 200])]
    file = png.join(400, 300, palette(DEFAULT_THEME), slices)
    stream = file[file.index(b"IDAT") + 4 : -16]
    assert zlib.decompress(stream) == np.pad(pixels, ((0, 0), (1, 0))).tobytes()
