"""What a server has chosen."""

from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo

from bot.features.matches.clocks.rules import Clock
from bot.features.servers.days import DAY, Today, at_hour, day_of
from bot.features.servers.time_zones import read_zone
from bot.render.theme import DEFAULT_THEME, Theme
from bot.text import catalogues


@dataclass(frozen=True, slots=True)
class GuildSettings:
    theme: Theme = DEFAULT_THEME
    clock: Clock = Clock.ONE_DAY
    reminders: bool = True
    pictures: bool = True
    puzzle_channel_id: int | None = None
    season: int = 1
    fair: bool | None = None
    """Whether rated challenges have a fresh start and two legs, unless they say otherwise. With
    ``None``, they do between players who have outgrown the standard start."""
    threads: bool = False
    timezone: str = "UTC"
    puzzle_hour: int = 0
    puzzle_role_id: int | None = None
    champion_role_id: int | None = None
    earliest_day: date = date.min
    """A change of time zone never takes the server back before a day that it had begun."""
    short_days: frozenset[date] = frozenset()
    language: str | None = None
    """``None`` follows ``locale``."""
    locale: str = "en-US"
    """The server's in Discord, as of the latest interaction."""

    @property
    def public_language(self) -> str:
        return catalogues.nearest(self.language or self.locale)

    @property
    def zone(self) -> tzinfo:
        return read_zone(self.timezone)

    def today(self, now: datetime) -> Today:
        day = max(self.earliest_day, day_of(now, self.zone))
        return Today(day, at_hour(day + DAY, 0, self.zone), self.short_days)

    def moved_from(self, old: Today, begun: bool, now: datetime) -> "GuildSettings":
        """After a change of time zone. ``begun`` is whether anyone has seen the day ``old``."""
        moved = replace(self, earliest_day=old.day) if begun else self
        new = moved.today(now)
        if at_hour(old.day + DAY, 0, self.zone) >= old.ends:
            return moved
        cut = {old.day + DAY * n for n in range((new.day - old.day).days + 1)}
        return replace(moved, short_days=self.short_days | cut)
