"""Gives freed memory back to the system. glibc would keep it in the heap of each thread."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def trim() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
