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
SHIPPED = (
    "ntt-4x4.book",
    "ntt-starts.book",
    "tactix-classic-loses.book",
    "tactix-classic-wins.book",
    "tactix-game-1-loses.book",
    "tactix-game-1-wins.book",
)
VERSION = 1
"""Goes up when the layout of any book changes."""
_MAGIC = b"NTTBOOK\n"

log = logging.getLogger(__name__)


def write_book(path: Path, payload: bytes) -> None:
    packed = lzma.compress(payload, preset=6 | lzma.PRESET_EXTREME)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_bytes(_header(packed) + packed)
    draft.replace(path)


def read_book(path: Path) -> bytes | None:
    """The payload; or, with a warning, ``None`` for a book that cannot be trusted."""
    if (packed := _packed(path)) is not None:
        return lzma.decompress(packed)
    problem = "damaged or in another format" if path.exists() else "missing"
    log.warning("The book %s is %s, so play that needs it will be inexact.", path.name, problem)
    return None


def unusable_books() -> list[Path]:
    """The shipped ones that are missing or damaged."""
    return [FOLDER / name for name in SHIPPED if not _packed(FOLDER / name)]


def _packed(path: Path) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    header, packed = content[:42], content[42:]
    return packed if header == _header(packed) else None


def _header(packed: bytes) -> bytes:
    return _MAGIC + VERSION.to_bytes(2, "big") + hashlib.sha256(packed).digest()
