"""Slash commands and their options. Each reads its input and calls an action."""

import pkgutil
from importlib import import_module

from discord.ext.commands import AutoShardedBot

from bot.text import msg
from bot.wiring import Services
from cogs import features
from cogs.delivery.app import App
from cogs.delivery.gateway import Hearing
from cogs.delivery.reply import Reply
from cogs.delivery.slash import AnyCommand, Group
from cogs.delivery.sweeper import Sweeper
from cogs.delivery.taps import Taps
from cogs.features.challenges import commands as starting
from cogs.features.challenges.person_command import challenge_command
from cogs.features.coach import commands as studying
from cogs.features.lessons import commands as teaching
from cogs.features.matches import commands as playing
from cogs.features.matches.games.nim import NIM
from cogs.features.matches.games.ntt import NTT
from cogs.features.matches.games.tactix import TACTIX
from cogs.features.matches.overview_command import matches_command
from cogs.features.people.commands import preferences_group
from cogs.features.privacy.screens import privacy_screen
from cogs.features.ratings import commands as browsing
from cogs.features.servers.commands import admin_group
from cogs.features.servers.theme_commands import theme_group
from cogs.features.tournaments.commands import tournament_group
from cogs.kit.options import GameOptions

for _module in pkgutil.walk_packages(features.__path__, "cogs.features."):  # Each adds its routes.
    import_module(_module.name)

GAME_OPTIONS = (NTT, TACTIX, NIM)


def all_commands(app: App) -> list[Group | AnyCommand]:
    games = [_game_group(app, game) for game in GAME_OPTIONS]

    @games[0].subcommand(
        "privacy", msg("What is stored about you; export it or erase it"), private=True
    )
    async def privacy(reply: Reply) -> None:
        await reply.send(privacy_screen(), private=True)

    return [
        *games,
        matches_command(app),
        preferences_group(app),
        tournament_group(app),
        theme_group(app),
        admin_group(app),
    ]


def _game_group(app: App, game: GameOptions) -> Group:
    group = Group(app, game.game, game.description)
    for commands in (starting, playing, studying, teaching, browsing):
        commands.add_to(group, game)
    return group


async def install(bot: AutoShardedBot, services: Services, is_heard: Hearing) -> App:
    app = App(bot, services)
    for command in all_commands(app):
        bot.tree.add_command(command)
    bot.tree.add_command(challenge_command(app))
    for cog in (Taps(app), Sweeper(app, is_heard)):
        await bot.add_cog(cog)
    return app
