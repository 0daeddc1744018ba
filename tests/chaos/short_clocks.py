"""The two clocks that the storm's bot shortens. Only its sleepers play on them."""

RUNS_OUT, WARNS = "1 minute", "1 hour"
SHORT_CLOCK, WARNED_AFTER = 4, 1
"""Seconds into a turn."""
