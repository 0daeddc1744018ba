"""Finds and reads the settings files. No message quotes them: any line may hold the token."""

import json
import os
import re
import tomllib
from io import StringIO
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from platformdirs import user_config_path

NAME = "config.toml"
DOTENV = ".env"
LARGEST = 2**20
BACKSLASH_HINT = (
    r"Put a Windows path in single quotes, as in 'C:\bots\nttbot.sqlite3', or use forward slashes."
)


class ConfigError(Exception):
    """Settings that cannot be used. The message never holds the token or a password."""


def absolute(path: str | Path, folder: Path | None = None) -> Path:
    """``path`` with ``~`` expanded, taken from ``folder`` or else the working folder."""
    # Unlike the method of Path, this leaves the ~name of an unknown user as it is.
    expanded = os.path.expanduser(path)  # noqa: PTH111
    return Path(os.path.normpath((folder or Path()).joinpath(expanded).absolute()))


def find(named: Path | None) -> Path | None:
    """The named file; else the one in the working folder; else the user's; else none."""
    if named is not None:
        return absolute(named)
    places = (absolute(NAME), user_config_path("nttbot", appauthor=False) / NAME)
    return next((path for path in places if os.path.lexists(path)), None)


def read(path: Path) -> dict[str, Any]:
    text = _text_of(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path}, {_describe(str(error), text)}") from None
    except (RecursionError, ValueError):
        raise ConfigError(f"{path} holds a value that is too long or too deeply nested.") from None


def read_dotenv() -> dict[str, str]:
    """The variables of ``.env`` in the working folder. A folder of that name is a virtualenv."""
    path = absolute(DOTENV)
    if not os.path.isfile(path):  # noqa: PTH113 (that of Path raises in a forbidden folder)
        return {}
    variables = dotenv_values(stream=StringIO(_text_of(path)))
    return {name: value for name, value in variables.items() if value is not None}


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
    except FileNotFoundError:
        raise ConfigError(f"The settings file {path} does not exist.") from None
    except OSError as error:
        raise ConfigError(f"The settings file {path} cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST:
        raise ConfigError(f"{path} is too large to be a settings file; the limit is 1 MiB.")
    try:
        # JSON's way of telling UTF-8 from UTF-16, with or without a BOM, suits TOML as well.
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ConfigError(f"{path}, line {line}: this is not UTF-8; save it as UTF-8.") from None
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))


def _describe(error: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    place = re.search(r"\(at line (\d+), column \d+\)$", error)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1]
    if error.startswith(("Cannot declare", "Cannot overwrite")):
        advice = "A section or a key is given twice; keep one."
    elif "\\" in line:
        advice = BACKSLASH_HINT
    elif re.search("[“”„‘’]", line):
        advice = 'Replace the curly quotes with straight ones (").'
    elif re.search("[\u00a0\u200b\u3000\ufeff]", line):
        advice = "It holds an invisible or unusual space; type the line again."
    else:
        advice = 'Write [section], key = "text", key = 12, key = true or key = false.'
    return f"line {number}: this is not valid TOML. {advice}"
