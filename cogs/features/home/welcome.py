"""The card with which the bot greets a server that has added it."""

import discord

from bot.features.home.service import WELCOME
from bot.features.matches.venue import Venue
from bot.features.servers.service import GuildService
from bot.outbox import Row
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.delivery.worker import delivers
from cogs.features.home.actions import own_game
from cogs.features.home.screens import MORE_TO_PLAY, PLAY_NOW, games_figure
from cogs.features.home.verbs import HomeVerb
from cogs.features.servers.actions import change_settings, managed_guild
from cogs.features.servers.sections import BUTTONS
from cogs.features.servers.verbs import ServerVerb
from cogs.features.tournaments import opening
from cogs.kit.controls import Control
from cogs.kit.screen import Button, Card, Screen, Style

BUTTONS.append(Button(msg("Post the welcome here"), Control(HomeVerb.WELCOME)))


def welcome_screen() -> Screen:
    card = Card(
        msg("Quick games for sharp minds"),
        msg(
            "Play me or each other, solve a daily puzzle, and learn how to win. Tap **Play now** "
            "for your first match, or type `/play` at any time."
        ),
        footer=msg("Managers can set up the daily puzzles and a weekly tournament with one tap"),
        figure=games_figure(),
    )
    for_anyone = [
        Button(PLAY_NOW, Control(HomeVerb.PLAY_NOW), Style.success),
        Button(MORE_TO_PLAY, Control(HomeVerb.DOOR), Style.primary),
    ]
    for_managers = [
        Button(msg("Daily puzzles here"), Control(HomeVerb.DAILY_PUZZLES)),
        Button(msg("Weekly tournament"), Control(HomeVerb.WEEKLY_TOURNAMENT)),
    ]
    return Screen(cards=[card], rows=[for_anyone, for_managers])


@delivers(WELCOME)
async def greet(app: App, row: Row) -> None:
    guild = app.client.get_guild(row.guild_id)
    if guild and (channel := _channel_for_the_welcome(guild)):
        # No interaction has told of the server's language yet.
        await app[GuildService].settings_in(guild.id, guild.preferred_locale.value)
        await app.channels.send(Venue.server(guild.id, channel.id), welcome_screen(), row.nonce())


def _channel_for_the_welcome(guild: discord.Guild) -> discord.TextChannel | None:
    """The system channel, or else the first in which the bot may post."""
    for channel in filter(None, (guild.system_channel, *guild.text_channels)):
        if channel.permissions_for(guild.me).send_messages:
            return channel
    return None


@on_tap(HomeVerb.WELCOME, private=False)
async def post(app: App, reply: Reply, control: Control) -> None:
    managed_guild(reply)
    await reply.send(welcome_screen(), private=False)


@on_tap(HomeVerb.DAILY_PUZZLES, private=True)
async def post_puzzles_here(app: App, reply: Reply, control: Control) -> None:
    await change_settings(app, reply, {"post_puzzles": True})
    said = msg("I will post the puzzles here every day. You can change that in the settings.")
    settings = Button(msg("Settings"), Control(ServerVerb.SETTINGS))
    await reply.send(Screen(said, rows=[[settings]]), private=True)


@on_tap(HomeVerb.WEEKLY_TOURNAMENT, private=False)
async def open_weekly(app: App, reply: Reply, control: Control) -> None:
    await opening.open_weekly(app, reply, own_game(reply))
