"""Routes every button, menu and form by its ``custom_id``."""

import discord
from discord.ext import commands

from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply
from cogs.delivery.routes import ROUTES
from cogs.kit.controls import Control, UnknownControl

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
