"""Routes every button, menu and form by its ``custom_id`` to the action for its verb."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord
from discord.ext import commands

from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply
from cogs.kit.controls import Control, UnknownControl, Verb

Action = Callable[[App, Reply, Control], Awaitable[None]]


class Route(NamedTuple):
    action: Action
    private: bool | None


ROUTES: dict[Verb, Route] = {}


def on_tap(verb: Verb, private: bool | None = None) -> Callable[[Action], Action]:
    """``private`` is for the new message that it posts; ``None`` if it may edit the tapped one."""

    def register(action: Action) -> Action:
        assert verb not in ROUTES, verb
        ROUTES[verb] = Route(action, private)
        return action

    return register


_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


async def _refuse(reply: Reply) -> None:
    raise UnknownControl


class Taps(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _TAPS:
            return
        try:
            control = Control.read(interaction.custom_id or "")
        except UnknownControl:
            await self.app.boundary.serve(interaction, _refuse, True, counted=False)
            return
        route = ROUTES[control.verb]

        async def handler(reply: Reply) -> None:
            reply.match_id = control.match_id
            await route.action(self.app, reply, control)

        # A tap that posts a message is as good as a command; one that plays a move is not.
        counted = route.private is not None
        await self.app.boundary.serve(interaction, handler, route.private, counted)
