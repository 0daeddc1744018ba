"""Leaderboards, statistics and history."""

from collections.abc import Awaitable, Callable

from bot.features.ratings.service import StandingService, Stats
from bot.features.servers.service import GuildService
from bot.games.players import Human
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.ratings.history_screens import history_screen
from cogs.features.ratings.screens import leaderboard_screen, stats_screen
from cogs.features.ratings.tabs import TABS
from cogs.features.ratings.verbs import RatingVerb
from cogs.kit.controls import COUNT, GAME, SLOT, SNOWFLAKE, Control
from cogs.kit.screen import Field, Screen

STATS_FIELDS: list[Callable[[App, int, Stats], Awaitable[Field | None]]] = []
"""What other features add to a player's statistics in the server with that id."""


async def leaderboard(
    app: App, reply: Reply, game: str, table: str, season: int | None, page: int
) -> Screen:
    shown = await app[StandingService].leaderboard(reply.caller, game, table, season, page)
    today = await app[GuildService].today(reply.caller.guild_id)
    return leaderboard_screen(shown, reply.caller.player, today)


@on_tap(RatingVerb.LEADERBOARD)
async def turn_leaderboard(app: App, reply: Reply, control: Control) -> None:
    """It shows its caller's rank, so anyone else who taps gets a copy of their own."""
    game, table, season, page, owner, _ = control.fields(
        GAME, "|".join(TABS), COUNT, COUNT, SNOWFLAKE, SLOT
    )
    screen = await leaderboard(app, reply, game, table, int(season), int(page))
    if int(owner) == reply.caller.player.id:
        await reply.update(screen)
    else:
        await reply.send(screen, private=True)


async def stats(app: App, reply: Reply, game: str, player: Human) -> Screen:
    found = await app[StandingService].stats(reply.caller, game, player)
    today = await app[GuildService].today(reply.caller.guild_id)
    more = [await field(app, reply.caller.guild_id, found) for field in STATS_FIELDS]
    return stats_screen(found, today, list(filter(None, more)))


async def history(app: App, reply: Reply, game: str, page: int) -> Screen:
    found = await app[StandingService].history(reply.caller, game, page)
    return history_screen(found, reply.caller.player)


@on_tap(RatingVerb.HISTORY)
async def turn_history(app: App, reply: Reply, control: Control) -> None:
    game, page = control.fields(GAME, COUNT)
    await reply.update(await history(app, reply, game, int(page)))
