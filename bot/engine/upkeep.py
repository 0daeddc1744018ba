"""Loads the solvers ahead of the first player, and gives back the memory that work has freed."""

import ctypes
import gc
import platform
from itertools import count
from threading import Event, Thread

from bot.engine.solvers import Solvers

_ROUND = 5
"""Seconds."""
_IDLE_ROUNDS = 60
"""A large board's book and tables are dropped after one to two such spells unused."""
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


class Upkeep(Thread):
    """A thread of its own, so that it neither fills a lane nor delays the exit."""

    def __init__(self, solvers: Solvers) -> None:
        super().__init__(name="upkeep", daemon=True)
        self._solvers = solvers
        self.stopped = Event()
        self.worked = True
        """Whether heavy work has ended in this round."""

    def run(self) -> None:
        self._solvers.warm_up()
        gc.freeze()  # A full collection would walk all that is loaded, and stall for 0.2 s.
        due = True
        for number in count(1):
            if due and _GLIBC:
                _GLIBC.malloc_trim(0)  # Or glibc keeps it in the heap of each thread.
            # A job's result is freed only once it is sent, so the trim comes a round later.
            due, self.worked = self.worked, False
            if self.stopped.wait(_ROUND):
                return
            if number % _IDLE_ROUNDS == 0:
                self._solvers.drop_idle()
                due = True
