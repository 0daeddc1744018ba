"""Leaderboards, statistics and history."""

from asyncio import to_thread

from bot.domain.players import Human
from bot.domain.standings import Table
from cogs.actions.starting import GAME
from cogs.controls import COUNT, SLOT, SNOWFLAKE, Control
from cogs.desk import Desk
from cogs.reply import Reply
from cogs.screen import Screen
from cogs.screens.standings import history_screen, leaderboard_screen, stats_screen


async def leaderboard(
    desk: Desk, reply: Reply, game: str, table: Table, season: int | None, page: int
) -> Screen:
    board = await desk.services.standings.leaderboard(reply.caller, game, table, season, page)
    return leaderboard_screen(board, reply.caller.player, desk.services.puzzles.today, reply.look)


async def turn_leaderboard(desk: Desk, reply: Reply, control: Control) -> None:
    """It shows its caller's rank, so anyone else who taps gets a copy of their own."""
    game, table, season, page, owner, _ = control.fields(
        GAME, "|".join(Table), COUNT, COUNT, SNOWFLAKE, SLOT
    )
    screen = await leaderboard(desk, reply, game, Table(table), int(season), int(page))
    if int(owner) == reply.caller.player.id:
        await reply.update(screen.to_edit)
    else:
        await reply.send(screen, private=True)


async def stats(desk: Desk, reply: Reply, game: str, player: Human) -> None:
    found = await desk.services.standings.stats(reply.caller, game, player)
    sides, today = desk.faces[game].seats, desk.services.puzzles.today
    await reply.send(await to_thread(stats_screen, found, sides, today, reply.look), private=False)


async def history(desk: Desk, reply: Reply, game: str, page: int) -> Screen:
    found = await desk.services.standings.history(reply.caller, game, page)
    return history_screen(found, reply.caller.player, reply.look)


async def turn_history(desk: Desk, reply: Reply, control: Control) -> None:
    game, page = control.fields(GAME, COUNT)
    await reply.update((await history(desk, reply, game, int(page))).to_edit)
