"""Compiles solver kernels with numba. Importing this is slow, so only kernel modules do."""

import hashlib
import logging
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.serialize import dumps
from platformdirs import user_cache_path

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

# The install may be read-only, so compiled code goes to the user's cache folder.
if not os.environ.get("NUMBA_CACHE_DIR"):
    os.environ["NUMBA_CACHE_DIR"] = str(user_cache_path("nttbot") / "numba")
numba.config.CACHE_DIR = os.environ["NUMBA_CACHE_DIR"]

log = logging.getLogger(__name__)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Files whose damage is a miss. numba's own would raise, or run whatever code they hold."""

    def save(self, key: Any, data: Any) -> None:
        code = dumps(data)
        super().save(key, (code, self._checksum(key, code)))

    def load(self, key: Any) -> Any:
        with suppress(Exception):  # Unpickling a damaged file can raise anything.
            code, checksum = super().load(key)
            if checksum == self._checksum(key, code):
                return pickle.loads(code)
        return None

    def _load_index(self) -> Any:
        with suppress(Exception):
            return super()._load_index()
        return {}

    def _checksum(self, key: Any, code: bytes) -> bytes:
        # Of the source too: on a full disk, a new index can be left beside an old kernel.
        return hashlib.sha256(
            repr((self._version, self._source_stamp, key)).encode() + code
        ).digest()


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(
            self.cache_path, self._impl.filename_base, self._impl.locator.get_source_stamp()
        )

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except OSError as error:
            _warn_once(error.strerror)


@cache
def _warn_once(cause: str | None) -> None:
    log.warning(
        "Cannot save the compiled solvers in %s (%s), so the next start will compile them again.",
        numba.config.CACHE_DIR,
        cause,
    )


def kernel(function: Kernel) -> Kernel:
    """Compiles on first call. The result releases the GIL, so the event loop keeps running."""
    compiled = numba.njit(nogil=True)(function)
    with suppress(RuntimeError, OSError):  # No folder is writable, so each start compiles afresh.
        compiled._cache = _OptionalCache(function)
    return cast(Kernel, compiled)
