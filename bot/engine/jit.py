"""Compiles solver kernels with numba. Importing this is slow, so only kernel modules do."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Kernel = TypeVar("Kernel", bound=Callable[..., Any])
T = TypeVar("T")

_RETRIES = 3
"""A kernel that could not be saved stays compiled, so each that a call reaches fails only once."""

# The install may be read-only, so compiled code goes to the user's cache folder.
if not os.environ.get("NUMBA_CACHE_DIR"):
    os.environ["NUMBA_CACHE_DIR"] = str(user_cache_path("nttbot") / "numba")
numba.config.CACHE_DIR = os.environ["NUMBA_CACHE_DIR"]

log = logging.getLogger(__name__)


def inner(function: Kernel) -> Kernel:
    """For what only kernels call. It is cached as a part of them."""
    return cast(Kernel, numba.njit(nogil=True)(function))


def kernel(function: Kernel) -> Kernel:
    """Compiles on the first ``call``. It releases the GIL, so the event loop keeps running."""
    try:
        compiled = numba.njit(nogil=True, cache=True)(function)
    except RuntimeError:  # No folder is writable, so each start compiles afresh.
        return inner(function)
    for file in _cached(compiled):  # numba would run whatever code a damaged file holds.
        with suppress(OSError):
            if not _seal(file).exists():
                file.unlink()
    return cast(Kernel, compiled)


def call(compiled: Callable[..., T], *arguments: object) -> T:
    """Runs a kernel, whatever the state of its cache."""
    loaded = cast(Any, compiled).signatures
    return compiled(*arguments) if loaded else cast(T, _first(compiled, *arguments))


def _first(compiled: Any, *arguments: object) -> Any:
    """A kernel raises nothing of its own, so a failure is taken to be its cache's."""
    for _ in range(_RETRIES):
        try:
            result = compiled(*arguments)
        except Exception as error:  # numba wraps what goes wrong in a kernel that another calls.
            log.warning("Emptying the cache of compiled solvers after %r.", error)
            for file in _cached(compiled):
                with suppress(OSError):
                    file.unlink()
        else:
            with suppress(OSError):
                for file in _cached(compiled):
                    _seal(file).touch()
            return result
    return compiled(*arguments)


def _cached(compiled: Any) -> list[Path]:
    folder = compiled.stats.cache_path
    return list(Path(folder).glob("*.nb[ic]")) if folder else []


def _seal(file: Path) -> Path:
    """An empty file beside one that has worked, named by its checksum."""
    return file.with_name(sha256(file.read_bytes()).hexdigest())
