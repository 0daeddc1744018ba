"""What is done to a SQLite file and its neighbours before SQLite is trusted with them.

SQLite applies any ``-wal`` that it finds to any file, which undoes or damages a restored backup.
So each run stamps the file with a random number, and notes that number in ``NAME-run``. A ``-wal``
belongs to the file only while the two agree.
"""

import os
import secrets
import shutil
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
    """The ``-wal`` goes with the last connection, so a bot that still runs keeps its note."""
    if not _beside(path, "-wal").exists():
        forget_stamp(path)


def is_open_elsewhere(path: Path) -> bool:
    """In WAL mode, even an idle connection keeps the file from being locked exclusively."""
    with closing(sqlite3.connect(path, timeout=engines.LOCK_WAIT_SECONDS)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def take_in_log(path: Path) -> None:
    """Moves what the ``-wal`` holds into the file, unless either is damaged or another's."""
    try:
        require_whole(path)
    except UnusableDatabase:
        return
    try:
        if is_open_elsewhere(path):
            raise UnusableDatabase(f"Another program has {path} open. Close it, and try again.")
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.OperationalError:  # Such as a full disk.
        raise
    except sqlite3.DatabaseError:
        return


def copy_whole(path: Path, target: Path) -> None:
    """Byte for byte and with its ``-wal``, for a file that is not open and may be damaged."""
    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f"{target.name}.part")
    try:
        for suffix in ("-wal", ""):
            if _size(_beside(path, suffix)) or (path.exists() and not suffix):
                shutil.copyfile(_beside(path, suffix), part)
                rename(part, _beside(target, suffix))
    finally:
        part.unlink(missing_ok=True)


def replace(path: Path, draft: Path) -> None:
    """The neighbours go first, so that the draft never meets the earlier file's ``-wal``."""
    take_in_log(draft)
    if path.exists() and os.name == "posix" and os.geteuid() == 0:  # The bot is not root.
        os.chown(draft, path.stat().st_uid, path.stat().st_gid)
    for suffix in ("-wal", "-shm", "-run"):
        _beside(path, suffix).unlink(missing_ok=True)
    rename(draft, path.resolve())


def rename(finished: Path, path: Path) -> None:
    """After a power cut too, ``path`` is the earlier file or all of this one."""
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    finished.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def discard(draft: Path) -> None:
    if draft.parent.is_dir():
        for suffix in ("", "-wal", "-shm", "-run"):
            _beside(draft, suffix).unlink(missing_ok=True)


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
