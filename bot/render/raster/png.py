"""Palette PNGs joined from slices that were compressed on their own.

Compression is most of a picture's cost, and a move changes few of its slices. Pillow can only
compress a whole image. The format is in https://www.w3.org/TR/png-3/ and RFC 1950.
"""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.render.raster.palette import Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER = b"\x78\x01"
_LAST_BLOCK = b"\x03\x00"
_ADLER_MODULUS = 65521


class Slice(NamedTuple):
    deflated: bytes
    adler: int
    length: int


def compress(pixels: Pixels) -> Slice:
    # Each row starts with its filter type, 0 for none.
    rows = np.zeros((pixels.shape[0], pixels.shape[1] + 1), np.uint8)
    rows[:, 1:] = pixels
    deflate = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
    # A sync flush ends on a byte and leaves the stream open, so any slice can follow any other.
    deflated = deflate.compress(rows.data) + deflate.flush(zlib.Z_SYNC_FLUSH)
    return Slice(deflated, zlib.adler32(rows.data), rows.size)


def join(width: int, height: int, palette: bytes, slices: Sequence[Slice]) -> bytes:
    stream = [_ZLIB_HEADER, *(part.deflated for part in slices), _LAST_BLOCK, _adler(slices)]
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0))
        + _chunk(b"PLTE", palette)
        + _chunk(b"IDAT", b"".join(stream))
        + _chunk(b"IEND", b"")
    )


def _adler(slices: Sequence[Slice]) -> bytes:
    """The checksum of all slices from that of each; Python's zlib lacks ``adler32_combine``."""
    low, high = 1, 0
    for part in slices:
        high += (part.adler >> 16) + part.length * (low - 1)
        low += (part.adler & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_MODULUS, low % _ADLER_MODULUS)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(body, zlib.crc32(kind)).to_bytes(4)
