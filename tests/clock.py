"""The tests' two clocks. Neither shows the real date."""

import os
from datetime import UTC, datetime, timedelta

_AHEAD = "TEST_CLOCK_AHEAD"
"""Seconds. It is in the environment, so that a test and the processes that it starts agree."""


def clock_set_to(moment):
    """The variable with which ``running_clock`` goes on from that moment."""
    return {_AHEAD: str((moment - datetime.now(UTC)).total_seconds())}


def running_clock():
    """For real processes, which need time to pass by itself. Outside pytest it is the real time."""
    return datetime.now(UTC) + timedelta(seconds=float(os.environ.get(_AHEAD, 0)))


class FakeClock:
    """Moves when it is told to, and by a hair at each reading, as a real one would."""

    def __init__(self):
        self.time = datetime(2026, 1, 5, 12, tzinfo=UTC)

    def __call__(self):
        self.time += timedelta(microseconds=7)
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)
