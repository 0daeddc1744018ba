"""The Discord side. Imports point down this list:

commands/   slash commands and their options: read the input, call an action
taps.py     routes buttons, menus and forms to actions
sweeper.py  what falls due by the clock
actions/    one use case each: call a service, show the result
app.py      what they all work with
delivery/   getting a message to Discord
screens/    values to messages, with no I/O
"""

from discord.ext.commands import AutoShardedBot

from bot.services import Services
from cogs.app import App
from cogs.commands import all_commands
from cogs.commands.person_menu import challenge_command
from cogs.delivery.gateway import Hearing
from cogs.sweeper import Sweeper
from cogs.taps import Taps


async def install(bot: AutoShardedBot, services: Services, is_heard: Hearing) -> App:
    app = App(bot, services)
    for command in all_commands(app):
        bot.tree.add_command(command)
    bot.tree.add_command(challenge_command(app))
    for cog in (Taps(app), Sweeper(app, is_heard)):
        await bot.add_cog(cog)
    return app
