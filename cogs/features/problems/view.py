"""The board of an attempt at a problem."""

from bot.features.matches.match import Match
from bot.features.problems.problem import Assignment
from bot.text import msg
from cogs.delivery.app import App
from cogs.features.matches.screens.board import board_screen, task_of
from cogs.features.matches.screens.buttons import on
from cogs.features.matches.views import View
from cogs.features.problems.screens import attempt_card
from cogs.features.problems.verbs import ProblemVerb
from cogs.kit.screen import Screen, Style


class ProblemView(View, kind=Assignment):
    name = msg("Your problem, match #{number}")

    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        assert isinstance(match.kind, Assignment)
        card = attempt_card(match, match.kind, task_of(match, picked))
        again = [on(match, msg("Try again"), ProblemVerb.SOLVE, style=Style.primary)]
        return board_screen(match, picked, card=card, again=again)
