"""Book files: answers that a solver worked out in advance.

offset 0   8 bytes   b"NTTBOOK\\n"
       8   2 bytes   format version, big-endian
      10  32 bytes   SHA-256 of the rest
      42             the payload, compressed with xz; each book lays out its own
"""

import hashlib
import logging
import lzma
from pathlib import Path

FOLDER = Path(__file__).with_name("book_files")
SHIPPED = {
    "ntt-4x4.book": 1,
    "ntt-starts.book": 1,
    "tactix-classic-loses.book": 1,
    "tactix-classic-wins.book": 1,
    "tactix-game-1-loses.book": 1,
    "tactix-game-1-wins.book": 1,
}
"""Each with its format version."""
_MAGIC = b"NTTBOOK\n"

log = logging.getLogger(__name__)


def write_book(path: Path, version: int, payload: bytes) -> None:
    packed = lzma.compress(payload, preset=6 | lzma.PRESET_EXTREME)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_bytes(_header(version, packed) + packed)
    draft.replace(path)


def read_book(path: Path, version: int) -> bytes | None:
    """The payload; or, with a warning, ``None`` for a book that cannot be trusted."""
    if (packed := _packed(path, version)) is not None:
        return lzma.decompress(packed)
    problem = "damaged or in another format" if path.exists() else "missing"
    log.warning("The book %s is %s, so play that needs it will be inexact.", path.name, problem)
    return None


def unusable_books() -> list[Path]:
    """The shipped ones that are missing or damaged."""
    return [
        FOLDER / name for name, version in SHIPPED.items() if not _packed(FOLDER / name, version)
    ]


def _packed(path: Path, version: int) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    header, packed = content[:42], content[42:]
    return packed if header == _header(version, packed) else None


def _header(version: int, packed: bytes) -> bytes:
    return _MAGIC + version.to_bytes(2, "big") + hashlib.sha256(packed).digest()
