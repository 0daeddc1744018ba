"""What a server has chosen."""

from dataclasses import dataclass
from datetime import tzinfo

from bot.domain.clock import Clock
from bot.domain.theme import DEFAULT_THEME, Theme
from bot.domain.time_zones import read_zone


@dataclass(frozen=True, slots=True)
class GuildSettings:
    theme: Theme = DEFAULT_THEME
    clock: Clock = Clock.ONE_DAY
    reminders: bool = True
    pictures: bool = True
    puzzle_channel_id: int | None = None
    season: int = 1
    fair: bool = False
    """Whether rated challenges have a fresh start and two legs, unless they say otherwise."""
    threads: bool = False
    timezone: str = "UTC"
    puzzle_hour: int = 0
    puzzle_role_id: int | None = None
    champion_role_id: int | None = None

    @property
    def zone(self) -> tzinfo:
        return read_zone(self.timezone)


@dataclass(frozen=True, slots=True)
class Shard:
    """The servers that one gateway connection serves. Direct messages belong to shard 0."""

    id: int
    count: int

    def holds(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count == self.id
