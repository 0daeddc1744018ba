"""Routes every button, menu and form by its ``custom_id``."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord
from discord.ext import commands

from cogs import admin
from cogs.actions import browsing, coaching, commanding, playing, privacy, starting
from cogs.controls import Control, UnknownControl, Verb
from cogs.desk import Desk, DeskCog
from cogs.reply import Interaction, Reply


class Route(NamedTuple):
    action: Callable[[Desk, Reply, Control], Awaitable[None]]
    private: bool | None = None
    """Whether the new message that it posts is private; ``None`` if it may edit the tapped one."""


ROUTES = {
    Verb.ACCEPT: Route(starting.accept),
    Verb.DECLINE: Route(starting.decline),
    Verb.WITHDRAW: Route(starting.withdraw),
    Verb.LEVEL: Route(starting.choose_level, private=False),
    Verb.REMATCH: Route(starting.rematch, private=False),
    Verb.RETRY: Route(starting.retry, private=False),
    Verb.PUZZLE: Route(starting.tap_puzzle, private=True),
    Verb.DAILY: Route(starting.tap_daily, private=True),
    Verb.PRACTISE: Route(starting.practise, private=True),
    Verb.RULES: Route(playing.rules, private=True),
    Verb.CONFIRM_HINT: Route(coaching.confirm_hint),
    Verb.SHARE_PUZZLE: Route(starting.share_puzzle, private=False),
    Verb.PICK: Route(playing.pick),
    Verb.MOVE: Route(playing.move),
    Verb.ASK: Route(playing.ask),
    Verb.TYPED: Route(playing.typed),
    Verb.UNDO: Route(playing.undo),
    Verb.ANSWER_UNDO: Route(playing.answer_undo),
    Verb.REFRESH: Route(playing.refresh),
    Verb.RESIGN: Route(playing.resign),
    Verb.CONFIRM_RESIGN: Route(playing.confirm_resign),
    Verb.CANCEL: Route(playing.cancel),
    Verb.CHOOSE: Route(commanding.choose),
    Verb.HINT: Route(coaching.tap_hint, private=True),
    Verb.REVIEW: Route(coaching.tap_review, private=True),
    Verb.REVIEW_PAGE: Route(coaching.turn_review_page),
    Verb.REVIEW_CHOSEN: Route(coaching.review_chosen),
    Verb.SHARE_REPLAY: Route(coaching.share_replay, private=False),
    Verb.LEADERBOARD: Route(browsing.turn_leaderboard),
    Verb.HISTORY: Route(browsing.turn_history),
    Verb.EXPORT: Route(privacy.export, private=True),
    Verb.ERASE: Route(privacy.erase),
    Verb.CONFIRM_ERASE: Route(privacy.confirm_erase),
    Verb.CONFIRM_SEASON: Route(admin.confirm_season),
}
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


async def _refuse(reply: Reply) -> None:
    raise UnknownControl


class Taps(DeskCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _TAPS:
            return
        try:
            control = Control.read(interaction.custom_id or "")
        except UnknownControl:
            await self.desk.boundary.serve(interaction, _refuse, True, counted=False)
            return
        route = ROUTES[control.verb]

        async def handler(reply: Reply) -> None:
            reply.match_id = control.match_id
            await route.action(self.desk, reply, control)

        # A tap that posts a message is as good as a command; one that plays a move is not.
        counted = route.private is not None
        await self.desk.boundary.serve(interaction, handler, route.private, counted)
