"""A puzzle's board."""

from contextlib import suppress

from bot.features.matches.match import Match
from bot.features.puzzles.attempt import Attempt, keeps_streak
from bot.features.puzzles.results import StreakService
from bot.features.servers.service import GuildService
from bot.text import msg
from cogs.delivery.app import App
from cogs.features.matches.screens.board import board_screen, task_of
from cogs.features.matches.screens.buttons import on
from cogs.features.matches.views import View
from cogs.features.puzzles.screens import puzzle_card
from cogs.features.puzzles.verbs import PuzzleVerb
from cogs.kit.screen import Screen, Style
from db.failure import StorageFailed


class PuzzleView(View, kind=Attempt):
    name = msg("Your puzzle, match #{number}")
    resign_question = msg("Give up this puzzle?")

    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        assert isinstance(match.kind, Attempt)
        today = streak = None
        if match.kind.day:
            with suppress(StorageFailed):  # The board matters more.
                today = await app[GuildService].today(match.guild_id)
                if keeps_streak(match) and match.outcome:
                    streak = await app[StreakService].streak(match)
        again = [
            on(match, msg("Share"), PuzzleVerb.SHARE_PUZZLE, style=Style.primary),
            on(match, msg("Practise"), PuzzleVerb.PRACTISE),
        ]
        card = puzzle_card(match, match.kind, task_of(match, picked), today, streak)
        return board_screen(match, picked, card=card, again=again)
