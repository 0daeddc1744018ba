"""The Discord side: commands, controls, embeds, and the words that players read."""

from discord.ext import commands

from bot.services import Services
from cogs.admin import AdminCog
from cogs.desk import Desk
from cogs.nim import NimCog
from cogs.ntt import NttCog
from cogs.sweeper import Sweeper
from cogs.tactix import TactixCog
from cogs.taps import Taps
from cogs.theme import ThemeCog

GAME_COGS = (NttCog, TactixCog, NimCog)


async def install(bot: commands.AutoShardedBot, services: Services) -> Desk:
    desk = Desk(bot, services, {cog.game: cog.face for cog in GAME_COGS})
    for cog in (*GAME_COGS, ThemeCog, AdminCog, Taps, Sweeper):
        await bot.add_cog(cog(desk))
    return desk
