"""A challenge from the menu on a person's name, which has no options."""

import discord

from bot.features.challenges.service import Terms
from bot.games import GAMES
from cogs.delivery.app import App
from cogs.delivery.failures import delivery
from cogs.delivery.reply import Reply, human
from cogs.delivery.routes import on_tap
from cogs.features.challenges import actions as starting
from cogs.features.challenges.screens import which_game_screen
from cogs.features.challenges.verbs import ChallengeVerb
from cogs.kit.controls import GAME, SNOWFLAKE, Control


async def ask_which_game(reply: Reply, opponent: discord.User | discord.Member) -> None:
    await reply.send(which_game_screen(human(opponent)), private=True)


@on_tap(ChallengeVerb.CHALLENGE, private=False)
async def choose_game(app: App, reply: Reply, control: Control) -> None:
    game, user_id = control.fields(GAME, SNOWFLAKE)
    async with delivery(app.client):  # A button has no room for the name.
        opponent = await app.client.fetch_user(int(user_id))
    terms = Terms(GAMES[game].variant({}, app.services.rng))
    fair = reply.settings.fair and not opponent.bot
    await starting.challenge(app, reply, opponent, terms.made_fair() if fair else terms)
