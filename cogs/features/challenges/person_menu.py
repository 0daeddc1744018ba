"""A challenge from the menu on a person's name, which has no options."""

import discord
from discord import app_commands

from bot.features.challenges.terms import usual_terms
from cogs.delivery.app import App
from cogs.delivery.failures import delivery
from cogs.delivery.reply import Interaction, Reply, human
from cogs.delivery.routes import on_tap
from cogs.delivery.slash import at_the_top
from cogs.features.challenges import actions
from cogs.features.challenges.screens import which_game_screen
from cogs.features.challenges.verbs import ChallengeVerb
from cogs.kit.controls import GAME, SNOWFLAKE, Control


@at_the_top
def challenge_command(app: App) -> app_commands.ContextMenu:
    async def challenge(interaction: Interaction, person: discord.User) -> None:
        async def ask_which_game(reply: Reply) -> None:
            await reply.send(which_game_screen(human(person)), private=True)

        await app.boundary.serve(interaction, ask_which_game, True, counted=True)

    return app_commands.ContextMenu(name="Challenge", callback=challenge)


@on_tap(ChallengeVerb.CHALLENGE, private=False)
async def choose_game(app: App, reply: Reply, control: Control) -> None:
    game, user_id = control.fields(GAME, SNOWFLAKE)
    async with delivery(app.client):  # A button has no room for the name.
        opponent = await app.client.fetch_user(int(user_id))
    await actions.challenge(app, reply, opponent, usual_terms(game))
