"""Compiles solver kernels with numba. Importing this is slow, so only kernel modules do."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Kernel = TypeVar("Kernel", bound=Callable[..., Any])
T = TypeVar("T")

_RETRIES = 4
"""A damaged cache takes one. A full disk takes one for each cached kernel that the call reaches,
since a kernel that could not be saved stays compiled."""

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
        return cast(Kernel, numba.njit(nogil=True, cache=True)(function))
    except RuntimeError:  # No folder is writable, so each start compiles afresh.
        return inner(function)


def call(compiled: Callable[..., T], *arguments: object) -> T:
    """A kernel raises nothing of its own, so a failure is taken to be its cache's."""
    for _ in range(_RETRIES):
        try:
            return compiled(*arguments)
        except Exception as error:  # Unpickling a damaged file can raise anything.
            if not (folder := cast(Any, compiled).stats.cache_path):
                raise
            log.warning("Emptying the cache of compiled solvers in %s after %r.", folder, error)
            for file in Path(folder).glob("*.nb[ic]"):
                with suppress(OSError):
                    file.unlink()
    return compiled(*arguments)
