"""Installs the features in the bot."""

from typing import Any

from discord.ext.commands import AutoShardedBot

from bot.services import Services
from bot.text import msg
from bot.wiring import load_features
from cogs.delivery.app import App
from cogs.delivery.gateway import Hearing
from cogs.delivery.routes import Taps
from cogs.delivery.slash import AT_THE_TOP, FOR_MANAGERS, IN_ADMIN, IN_EACH_GAME, Group
from cogs.kit.keypads import KEYPADS
from cogs.sweeper import Sweeper

load_features("cogs.features")


def all_commands(app: App) -> list[Any]:
    commands = [make(app) for make in AT_THE_TOP]
    for game in (keypad.options for keypad in KEYPADS.values()):
        commands.append(group := Group(app, game.game, game.description))
        for add_to_game in IN_EACH_GAME:
            add_to_game(group, game)
    commands.append(admin := Group(app, "ntt-admin", msg("Manage the games here"), **FOR_MANAGERS))
    for add_to_admin in IN_ADMIN:
        add_to_admin(admin)
    return commands


async def install(bot: AutoShardedBot, services: Services, is_heard: Hearing) -> App:
    app = App(bot, services)
    for command in all_commands(app):
        bot.tree.add_command(command)
    for cog in (Taps(app), Sweeper(app, is_heard)):
        await bot.add_cog(cog)
    return app
