"""Stepping through an analysis."""

from typing import Any

from bot.games.rules import AnyRules
from cogs.delivery.app import App
from cogs.delivery.presses import Pad, on_keypad
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.coach.actions import analysis_page
from cogs.features.coach.position_screens import read_position_text, try_move_screen
from cogs.features.coach.verbs import CoachVerb
from cogs.kit.controls import Control


@on_tap(CoachVerb.TRY_MOVE, private=True)
async def try_move(app: App, reply: Reply, control: Control) -> None:
    """In a new message, so that the analysis stays above as the way back."""
    await reply.send(try_move_screen(*read_position_text(control.argument)), private=True)


@on_keypad(CoachVerb.TRY_KEY)
class TrialPad(Pad):
    async def position(self) -> tuple[AnyRules, Any]:
        return read_position_text(self.subject)

    async def pick(self, picked: str) -> None:
        await self.reply.update(try_move_screen(*await self.position(), picked))

    async def move(self, move: str) -> None:
        rules, position = await self.position()
        after = rules.play(position, rules.read_move(move))
        await self.reply.update(await analysis_page(self.app, self.reply, rules, after))
