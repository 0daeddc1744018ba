"""Compiles solver kernels with numba. Importing this is slow, so only kernel modules do."""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

# The install may be read-only, so compiled code goes to the user's cache folder.
if not os.environ.get("NUMBA_CACHE_DIR"):
    os.environ["NUMBA_CACHE_DIR"] = str(user_cache_path("nttbot") / "numba")
numba.config.CACHE_DIR = os.environ["NUMBA_CACHE_DIR"]


def kernel(function: Kernel) -> Kernel:
    """Compiles on first call. The result releases the GIL, so the event loop keeps running."""
    try:
        return cast(Kernel, numba.njit(nogil=True, cache=True)(function))
    except RuntimeError:  # No folder is writable, so each start compiles afresh.
        return cast(Kernel, numba.njit(nogil=True)(function))
