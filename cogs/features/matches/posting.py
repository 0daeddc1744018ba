"""What the bot does for a board by itself: the couriers of a match's rows in the outbox."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.features.matches.board_rows import BOARD, CLOSED, COMPUTER_PATIENCE, REDRAW
from bot.features.matches.boards import BoardService
from bot.features.matches.match import Match, Status
from bot.features.matches.presence import Touches
from bot.games.players import Human
from bot.outbox import Row
from bot.text import Text, lines
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.worker import delivers
from cogs.features.matches import changing, threads
from cogs.features.matches.boards import Boards
from cogs.features.matches.screens.board import announcement

HEADINGS: list[Callable[[App, Match], Awaitable[Text | None]]] = []
"""What stands above a board that the bot posts by itself. One with a heading gets a thread."""

PINGS: list[Callable[[App, Match], Awaitable[list[Human]]]] = []
"""Whom such a board notifies."""


@delivers(BOARD)
async def show_the_turn(app: App, row: Row) -> Row | None:
    boards, now = app[BoardService], app.services.now()
    async with app[Boards].lock(row.id):
        if not (match := await boards.owed(row)):
            return None
        if match.computer_to_move:
            if match.kind.open_to_all:  # A deadline made the last move, so no answer has shown it.
                await app[Boards].redraw(match)
            changing.carry_on(app, match)
            return row.again(now + COMPUTER_PATIENCE)
        try:
            posted = await _show(app, match.shown(now))
        except Undelivered as failure:
            if match.clock and not (failure.passing and row.retried(now)):
                await boards.give_up(match)
            raise
        if match.status is Status.LIVE and not posted:
            await boards.start_clock(match)
        changing.carry_on(app, match, posted=posted)
    return None


@delivers(REDRAW, gathered=True)
async def redraw(app: App, row: Row) -> None:
    async with app[Boards].lock(row.id):
        if (match := await app[BoardService].owed(row)) and not app[Touches].is_choosing(match):
            await app[Boards].edit(match, reopen=False)
            changing.carry_on(app, match)


@delivers(CLOSED)
async def delete_challenge(app: App, row: Row) -> None:
    await app[BoardService].delete(row.id)


async def check(app: App, match: Match, insist: bool) -> None:
    """Posts the board again if it has been deleted. The bot learns of that only by editing it."""
    if match.unshown or app[Touches].is_choosing(match):
        return
    try:
        await _show(app, match, reopen=False)
    except Undelivered as failure:
        if failure.passing and insist:
            raise
        app[Boards].report(match, failure)
        if failure.gone and match.seen[match.turn] is None:
            await app[BoardService].give_up(match)


async def _show(app: App, match: Match, reopen: bool = True) -> bool:
    """Edits the live board, or posts one where it is missed. True if it began a turn by posting."""
    if await app[Boards].edit(match, reopen) or match.outcome or match.kind.private:
        return False
    between_people = match.status is Status.LIVE and len(match.people) == 2
    if between_people and (
        match.seen[match.turn] is None or (match.unposted and not match.both_moved)
    ):
        await _announce(app, match.shown(app.services.now()))
        return True
    # Nobody knows who deleted it. A mover who has not touched this turn gets its time again, once.
    again = between_people and not (match.has_looked(match.turn) or match.has_gained_time)
    if between_people or not match.both_moved:
        screen = await app[Boards].screen(match.shown(app.services.now()) if again else match)
        await app[Boards].send(match, screen)
    if again:
        await app[BoardService].start_clock(match)
    return False


async def _announce(app: App, match: Match) -> None:
    """For players who have yet to see the match. Its clock starts with this post."""
    heading = lines(*[await heading(app, match) for heading in HEADINGS])
    if match.unposted:
        match = await threads.before_announcing(app, match, wanted=bool(heading))
    pings = [person for whom in PINGS for person in await whom(app, match)]
    screen = replace(
        await app[Boards].screen(match), content=lines(heading, announcement(match)), pings=pings
    )
    await app[Boards].send(match, screen, announced=match.unposted)
    if not match.unposted:  # Only a first post owes another check, so no deletion stalls for ever.
        await app[BoardService].start_clock(match, quietly=True)
