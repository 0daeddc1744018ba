"""Gives a series between people its thread, and archives that after it.

Where Discord refuses a thread, play stays in the channel.
"""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from bot.features.matches.board_rows import THREAD, board_nonce
from bot.features.matches.boards import BoardService
from bot.features.matches.match import Match, Status
from bot.features.matches.venue import Venue
from bot.outbox import Row
from bot.text import Text
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.delivery.worker import delivers
from cogs.features.matches.boards import Boards
from cogs.features.matches.screens.board import retired_screen
from cogs.features.matches.screens.threads import thread_name

NAMES: list[Callable[[App, Match], Awaitable[Text | None]]] = []
"""Each may name a thread that is to hold more than this series."""

_LOOK_AGAIN = timedelta(seconds=5)


async def before_announcing(app: App, match: Match, wanted: bool) -> Match:
    """For a match that the bot has started. Returns it with the venue in which to post it."""
    wanted = wanted or await app.channels.has_threads_on(match.venue)
    thread = await _open(app, match, retried=True) if wanted else None
    return await app[BoardService].place(match, thread, None) if thread else match


async def move_in(app: App, reply: Reply, match: Match) -> Match | None:
    """For a challenge that has just been accepted. Returns the match, if its board is now in a
    new thread; the challenge's message then leads there, and ``reply`` has answered."""
    if not (reply.settings.threads and (thread := await _open(app, match))):
        return None
    boards = app[Boards]
    try:
        message_id = await app.channels.send(thread, await boards.screen(match), board_nonce(match))
    except Undelivered as failure:
        boards.report(match, failure)
        await app[BoardService].abandon(thread)
        return None
    moved = await app[BoardService].place(match, thread, message_id)
    await app[BoardService].shown(match)
    try:
        if reply.tapped_id == match.message_id:
            await reply.update(retired_screen(moved))
        else:
            await reply.send(retired_screen(moved), private=True)
            await boards.retire(match, moved)
    except Undelivered as failure:
        boards.report(match, failure)
    return moved


@delivers(THREAD)
async def archive(app: App, row: Row) -> Row | None:
    thread = Venue.server(row.guild_id, row.id)
    if not app.threads.is_own(thread) or await app[BoardService].is_in_use(thread):
        return None
    if await app.services.outbox.is_behind_in(row.id):  # A late message would reopen it.
        return row.again(app.services.now() + _LOOK_AGAIN)
    await app.threads.archive(thread)
    return None


async def _open(app: App, match: Match, retried: bool = False) -> Venue | None:
    """What is ``retried`` waits out a failure of Discord's, which may have made the thread."""
    unplayed = match.status is Status.LIVE and len(match.moves) == match.preset
    beginning = unplayed and match.series_id == match.id and len(match.people) == 2
    if not (beginning and app.threads.can_open(match.venue)):
        return None
    name = next(filter(None, [await own(app, match) for own in NAMES]), thread_name(match))
    say = await app.channels.language(match.venue)
    try:
        return await app.threads.open(match.venue, say(name), match.message_id)
    except Undelivered as failure:
        if retried and failure.status >= 500:
            raise
        app[Boards].report(match, failure)
        return None
