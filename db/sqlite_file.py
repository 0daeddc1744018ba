"""What is done to a SQLite file and its neighbours before SQLite is trusted with them.

SQLite applies any ``-wal`` that it finds to any file, which undoes or damages a restored backup.
So each run stamps the file with a random number, and notes that number in ``NAME-run``. A ``-wal``
belongs to the file only while the two agree.
"""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from db import engines
from db.engines import UnusableDatabase

_HEADER_BYTES = 100


def with_neighbours(path: Path) -> list[Path]:
    return [_beside(path, suffix) for suffix in ("", "-wal", "-shm", "-run", ".lock")]


def require_whole(path: Path) -> None:
    """Refuses what SQLite would take for a new database, or would mix with another's changes."""
    log, index, note = (_beside(path, suffix) for suffix in ("-wal", "-shm", "-run"))
    if path.exists() and _size(path) < _HEADER_BYTES:
        raise UnusableDatabase(
            f"{path} is empty or cut short, as after a failed copy or on a full disk. Restore a "
            "backup, or delete the file to start with no data."
        )
    if not _size(log):
        return
    if not path.exists():
        raise UnusableDatabase(
            f"{path} is missing, but its latest changes are still in {log.name}. Put the file "
            f"back. To start with no data, move {log.name} and {index.name} away."
        )
    if _size(note) and note.read_bytes().strip() != _stamp_in(path):
        raise UnusableDatabase(
            f"{path} was replaced, but {log.name} still holds changes to the earlier file. Nothing "
            f"was touched. If you restored a backup, move {log.name} and {index.name} away and "
            f"start again. If you restored the file together with its own -wal, delete {note.name}."
        )


def stamp(path: Path) -> None:
    forget_stamp(path)
    number = 1 + secrets.randbelow(2**31 - 1)
    with closing(sqlite3.connect(path, timeout=engines.LOCK_WAIT_SECONDS)) as connection:
        connection.execute(f"PRAGMA application_id = {number}")
        connection.execute("PRAGMA wal_checkpoint(FULL)")
    if _stamp_in(path) == b"%d" % number:  # A long read can hold it back in the -wal.
        _beside(path, "-run").write_text(str(number))


def forget_stamp(path: Path) -> None:
    _beside(path, "-run").unlink(missing_ok=True)


def after_closing(path: Path) -> None:
    if not _size(_beside(path, "-wal")):
        forget_stamp(path)


def is_open_elsewhere(path: Path) -> bool:
    """In WAL mode, even an idle connection keeps the file from being locked exclusively."""
    with closing(sqlite3.connect(path, timeout=engines.LOCK_WAIT_SECONDS)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _stamp_in(path: Path) -> bytes:
    """Without the ``-wal``. Closing a plain ``open`` would drop this process's locks on it."""
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as alone:
        # Or a file in the middle of a checkpoint, which is shorter than it says, counts as damaged.
        alone.execute("PRAGMA writable_schema = ON")
        return b"%d" % alone.execute("PRAGMA application_id").fetchone()


def _beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}{suffix}")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
