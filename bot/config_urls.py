"""Checks the URLs that may hold a password. No error repeats any part of one."""

import os
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from bot import config_file

_NO_PATH = re.compile(r"(?i)://|^[\w+]{2,}:|^:memory:|:\S+@|password\s*=")
_ALWAYS_FILLED = {"nttbot_version", "heartbeats", "sqlite_sequence"}


def locate_database(url: str, folder: Path | None = None) -> str:
    """An absolute file path, or a URL that starts with ``postgresql://``."""
    _refuse_escapes(url)
    if server := re.fullmatch(r"(?i)postgres(?:ql)?(?:\+\w+)?://(.*)", url):
        from db.postgres_url import PostgresUrl  # Here, because its package is slow to import.

        PostgresUrl.parse(url := f"postgresql://{server[1]}")
        return url
    path = file[1] if (file := re.fullmatch(r"(?i)sqlite(?:\+\w+)?:///([^?]+)", url)) else url
    # A mistyped URL must not become the name of a file: that would put its password in the logs.
    if _NO_PATH.search(path):
        raise ValueError(
            "must be a file path, sqlite:///PATH or postgresql://USER:PASSWORD@HOST/DATABASE"
        )
    default = user_data_path("nttbot", appauthor=False) / "nttbot.sqlite3"
    return locate_path(path, folder) if path else str(config_file.absolute(default, folder))


def locate_path(path: str, folder: Path | None = None) -> str:
    _refuse_escapes(path)
    if _NO_PATH.search(path):
        raise ValueError("must be a path on this machine")
    if re.match(r"[A-Za-z]:[\\/]|[.~]*\\", path) and os.name != "nt":
        raise ValueError("is a Windows path, but this system is not Windows")
    return str(config_file.absolute(path, folder))


def _refuse_escapes(text: str) -> None:
    if re.search(r"[\x00-\x1f]", text):
        hint = config_file.BACKSLASH_HINT.rstrip(".")
        raise ValueError(f"holds a backslash that was read as an escape. {hint}")


def holds_data(path: Path) -> bool:
    """Whether a SQLite file has more than a start leaves in it. One that cannot be read may."""
    if not (os.path.isfile(path) and path.stat().st_size):  # noqa: PTH113
        return False
    listed = "SELECT name FROM sqlite_master WHERE type = 'table'"
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as file:
            tables = {name for (name,) in file.execute(listed)} - _ALWAYS_FILLED
            return any(file.execute(f'SELECT 1 FROM "{name}"').fetchone() for name in tables)
    except sqlite3.Error:
        return True


def proxy_url(url: str) -> str:
    if not re.match(r"(?i)https?://[^/]", url):
        raise ValueError("must be http://HOST:PORT or http://USER:PASSWORD@HOST:PORT")
    # Otherwise some of the password would be read, and so shown, as another part.
    with suppress(ValueError):
        parts = urlsplit(url)
        if url.count("@") == parts.netloc.count("@") <= 1 and parts.port != 0:
            return url
    raise ValueError(
        "is not clear about where the password ends and the host begins. Percent-encode the "
        "password: write %2F for /, %40 for @, %3F for ?, %23 for #, %26 for &, %5B for [, "
        "%5D for ] and %25 for %"
    )
