"""Loads the solvers ahead of the first player, and gives back the memory that work has freed."""

import ctypes
import gc
import platform
from threading import Event, Thread

from bot.engine.solvers import Solvers

_ROUND = 5
"""Seconds."""
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8

if _GLIBC:  # One heap, so that a thread reuses what another has freed. Python runs one at a time.
    _GLIBC.mallopt(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    """Gives freed memory back to the system. glibc would keep it."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


class Upkeep(Thread):
    """A thread of its own, so that it neither fills a lane nor delays the exit."""

    def __init__(self, solvers: Solvers) -> None:
        super().__init__(name="upkeep", daemon=True)
        self._solvers = solvers
        self.stopped = Event()
        self._trims = 0

    def after_work(self) -> None:
        """Two rounds, since a job's result is freed only once it has been sent."""
        self._trims = 2

    def run(self) -> None:
        self._solvers.warm_up()
        gc.freeze()  # A full collection would walk all that is loaded, and stall for 0.2 s.
        trim_heap()
        while not self.stopped.wait(_ROUND):
            if self._trims:
                self._trims -= 1
                trim_heap()
