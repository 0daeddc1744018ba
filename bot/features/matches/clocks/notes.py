"""What a board says beyond the match itself."""

from contextlib import suppress
from dataclasses import dataclass

from bot.engine.caveats import caveat
from bot.features.matches.match import Match
from bot.features.puzzles.attempt import Attempt, keeps_streak
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Streak
from bot.features.servers.service import GuildService
from bot.features.servers.today import Today
from bot.games.players import Computer, Level
from bot.services import Service, Services
from bot.text import Text
from db.failure import StorageFailed


@dataclass(slots=True)
class Notes:
    streak: Streak | None = None
    """After a daily puzzle."""
    today: Today | None = None
    """With a daily puzzle."""
    caveat: Text | None = None
    """Where Hard may not be exact."""


class NoteService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._guilds = services[GuildService]
        self._standings = services[StandingService]

    async def on(self, match: Match) -> Notes:
        notes = Notes()
        if match.computer == Computer(Level.HARD) and not match.outcome:
            notes.caveat = caveat(match.rules, match.position, match.host.other)
        if isinstance(match.kind, Attempt) and match.kind.day:
            with suppress(StorageFailed):  # The board matters more.
                notes.today = await self._guilds.today(match.guild_id)
                if keeps_streak(match) and match.outcome:
                    notes.streak = await self._standings.streak(match)
        return notes
