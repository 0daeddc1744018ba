"""Each game's ``leaderboard``, ``stats`` and ``history``."""

import discord
from discord import app_commands

from bot.features.ratings.standings import Table
from bot.text import msg
from cogs.delivery.reply import Reply, human
from cogs.delivery.slash import Group, in_each_game
from cogs.features.ratings import actions
from cogs.features.ratings.tabs import TABS, views
from cogs.kit.option import Option
from cogs.kit.options import GameOptions

_SEASON = Option(
    "season", app_commands.Range[int, 1, 999_999], msg("Which season (default: this one)")
)
_PLAYER = Option("player", discord.User, msg("Whose (default: yours)"))


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app, tables = group.app, {view: TABS[table].choice for view, table in views().items()}
    which = Option("view", str, msg("Which table (default: ratings)"), Table.RATINGS.value, tables)

    @group.subcommand(
        "leaderboard", msg("See this server's best players"), which, _SEASON, private=False
    )
    async def leaderboard(reply: Reply, view: str, season: int | None) -> None:
        screen = await actions.leaderboard(app, reply, game.game, views()[view], season, 0)
        await reply.send(screen, private=False)

    @group.subcommand(
        "stats", msg("See a player's rating, record and rivals"), _PLAYER, private=False
    )
    async def stats(reply: Reply, player: discord.User | None) -> None:
        whose = human(player) if player else reply.caller.player
        await reply.send(await actions.stats(app, reply, game.game, whose), private=False)

    @group.subcommand("history", msg("List your finished matches"), private=True)
    async def history(reply: Reply) -> None:
        await reply.send(await actions.history(app, reply, game.game, 0), private=True)
