"""What a board says beyond the match itself."""

from contextlib import suppress
from dataclasses import dataclass

from bot.engine.caveats import caveat
from bot.features.matches.match import Match
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Streak
from bot.features.servers.service import GuildService
from bot.features.servers.today import Today
from bot.games.players import Computer, Level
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


class NoteService:
    def __init__(self, guilds: GuildService, standings: StandingService) -> None:
        self._guilds = guilds
        self._standings = standings

    async def on(self, match: Match) -> Notes:
        notes = Notes()
        if match.computer == Computer(Level.HARD) and not match.outcome:
            notes.caveat = caveat(match.rules, match.position, match.host.other)
        if match.puzzle and match.puzzle.day:
            with suppress(StorageFailed):  # The board matters more.
                notes.today = await self._guilds.today(match.guild_id)
                if match.keeps_streak and match.outcome:
                    notes.streak = await self._standings.streak(match)
        return notes
