from datetime import UTC, datetime, timedelta


class FakeClock:
    """Moves when it is told to, and by a hair at each reading, as a real one would."""

    def __init__(self):
        self.time = datetime(2026, 1, 5, 12, tzinfo=UTC)

    def __call__(self):
        self.time += timedelta(microseconds=7)
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)
