"""The board of a match on the ladder."""

from bot.features.ladder.rules import Rung
from bot.features.ladder.service import LadderService
from bot.features.matches.match import Match
from cogs.delivery.app import App
from cogs.features.ladder.screens import rung_screen
from cogs.features.matches.views import View
from cogs.kit.screen import Screen


class RungView(View, kind=Rung):
    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        assert isinstance(match.kind, Rung)
        not_won = match.outcome and not match.won_by_host
        slip = await app[LadderService].slip(match) if not_won else None
        return rung_screen(match, match.kind, picked, slip)
