"""The commands in the menu on a person's name."""

import discord
from discord import app_commands

from cogs.delivery.app import App
from cogs.delivery.reply import Interaction
from cogs.delivery.slash import at_the_top
from cogs.features.challenges.person_menu import ask_which_game


@at_the_top
def challenge_command(app: App) -> app_commands.ContextMenu:
    async def challenge(interaction: Interaction, person: discord.User) -> None:
        await app.boundary.serve(
            interaction, lambda reply: ask_which_game(reply, person), True, counted=True
        )

    return app_commands.ContextMenu(name="Challenge", callback=challenge)
