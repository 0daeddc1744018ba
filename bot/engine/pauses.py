"""Lets a search stand still while a move passes it.

Python runs one thread at a time, so two searches side by side would each take twice as long.
"""

import time
from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")

LONGEST_PAUSE = 10.0
"""Seconds in all for one job, so that it ends however many moves pass it."""

_current: ContextVar["Pause | None"] = ContextVar("pause", default=None)


class Pause:
    """One job's. It takes effect where the job calls ``give_way``."""

    def __init__(self) -> None:
        self._going = Event()
        self._going.set()
        self._left = LONGEST_PAUSE

    def set(self, paused: bool) -> None:
        (self._going.clear if paused else self._going.set)()

    def run(self, work: Callable[[], T]) -> T:
        token = _current.set(self)
        try:
            return work()
        finally:
            _current.reset(token)

    def wait(self) -> None:
        if self._left > 0 and not self._going.is_set():
            began = time.monotonic()
            self._going.wait(self._left)
            self._left -= time.monotonic() - began


def give_way() -> None:
    """For a long loop in Python, at a point where it holds no lock."""
    if pause := _current.get():
        pause.wait()
