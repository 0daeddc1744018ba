"""Leaderboards, statistics and history."""

from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Table
from bot.features.servers.service import GuildService
from bot.games.players import Human
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.ratings.history_screens import history_screen
from cogs.features.ratings.screens import leaderboard_screen, stats_screen
from cogs.features.ratings.verbs import RatingVerb
from cogs.kit.controls import COUNT, GAME, SLOT, SNOWFLAKE, Control
from cogs.kit.screen import Screen


async def leaderboard(
    app: App, reply: Reply, game: str, table: Table, season: int | None, page: int
) -> Screen:
    board = await app[StandingService].leaderboard(reply.caller, game, table, season, page)
    today = await app[GuildService].today(reply.caller.guild_id)
    return leaderboard_screen(board, reply.caller.player, today)


@on_tap(RatingVerb.LEADERBOARD)
async def turn_leaderboard(app: App, reply: Reply, control: Control) -> None:
    """It shows its caller's rank, so anyone else who taps gets a copy of their own."""
    game, table, season, page, owner, _ = control.fields(
        GAME, "|".join(Table), COUNT, COUNT, SNOWFLAKE, SLOT
    )
    screen = await leaderboard(app, reply, game, Table(table), int(season), int(page))
    if int(owner) == reply.caller.player.id:
        await reply.update(screen)
    else:
        await reply.send(screen, private=True)


async def stats(app: App, reply: Reply, game: str, player: Human) -> None:
    found = await app[StandingService].stats(reply.caller, game, player)
    today = await app[GuildService].today(reply.caller.guild_id)
    await reply.send(stats_screen(found, today), private=False)


async def history(app: App, reply: Reply, game: str, page: int) -> Screen:
    found = await app[StandingService].history(reply.caller, game, page)
    return history_screen(found, reply.caller.player)


@on_tap(RatingVerb.HISTORY)
async def turn_history(app: App, reply: Reply, control: Control) -> None:
    game, page = control.fields(GAME, COUNT)
    await reply.update(await history(app, reply, game, int(page)))
