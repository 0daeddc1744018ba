"""A player's entries on the daily puzzles' leaderboards."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

from bot.features.ratings.standings import Entry
from bot.features.servers.days import DAY, Today, full_day_before


@dataclass(frozen=True)
class Streak(Entry):
    table = "puzzles"
    seasonal = False

    solved: int = 0
    run: int = 0
    best: int = 0
    last_day: date = date.min
    clean: int = 0
    """How many were solved with no wrong try."""

    def after(self, days: Collection[date], short_days: Collection[date], clean: bool) -> "Streak":
        """With one more solved. ``days`` are all that have been, in whatever order."""
        run, best, last = 0, self.best, date.min
        for day in sorted(days):
            run = run + 1 if last >= full_day_before(day, short_days) else 1
            best, last = max(best, run), day
        return Streak(self.solved + 1, run, best, last, self.clean + clean)

    def current(self, today: Today) -> int:
        """A run lasts until a whole day has gone by without its puzzle."""
        return self.run if self.last_day >= today.last_full_day else 0

    @property
    def score(self) -> int:
        """Orders by puzzles solved, then by clean solves."""
        return self.solved * 10**6 + self.clean

    def figures(self) -> dict[str, int]:
        return {"solved": self.solved, "best_streak": self.best}


def _monday(day: date) -> date:
    return day - DAY * day.weekday()


@dataclass(frozen=True)
class Week(Entry):
    """The daily puzzles of the latest week in which the player solved one."""

    table = "puzzle-week"
    seasonal = False

    monday: date = date.min
    solved: int = 0
    clean: int = 0

    @classmethod
    def latest(cls, days: Mapping[date, bool]) -> "Week":
        """``days`` are all that have been solved, each with whether that was clean."""
        monday = _monday(max(days))
        week = [clean for day, clean in days.items() if day >= monday]
        return cls(monday, len(week), sum(week))

    @classmethod
    def lowest_listed(cls, today: Today) -> int:
        return cls(_monday(today.day)).score

    @property
    def score(self) -> int:
        """Orders by the week, then by puzzles solved, then by clean solves."""
        return (self.monday.toordinal() * 10 + self.solved) * 10 + self.clean

    def figures(self) -> dict[str, int]:
        return {"solved": self.solved}
