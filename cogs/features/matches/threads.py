"""Gives a series between people its thread, and archives that after it.

Each function expects the match's lock to be held. On any failure, play stays in the channel.
"""

from contextlib import suppress

from bot.features.matches.clocks.threads import ThreadService
from bot.features.matches.match import Match, Status
from bot.features.matches.venue import Venue
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.features.matches.boards import Boards
from cogs.features.matches.screens.board import retired_screen
from cogs.features.matches.screens.threads import thread_name
from db.failure import StorageFailed


def _is_beginning(match: Match) -> bool:
    unplayed = match.status is Status.LIVE and len(match.moves) == match.preset
    first_leg = match.series_id == match.id
    return unplayed and first_leg and len(match.people) == 2 and match.thread_id is None


async def before_announcing(app: App, match: Match, wanted: bool) -> Match:
    """For a match that the bot has started. Returns it with the venue in which to post it."""
    if not _is_beginning(match):
        return match
    if app.threads.is_own(match.venue):
        return await app[ThreadService].assign(match, match.venue, None)
    thread = await _open(app, match) if wanted else None
    return await app[ThreadService].assign(match, thread, None) if thread else match


async def move_in(app: App, reply: Reply, match: Match) -> Match | None:
    """For a challenge that has just been accepted. Returns the match, if its board is now in a
    new thread; the challenge's message then leads there, and ``reply`` has answered."""
    if not (reply.settings.threads and _is_beginning(match)):
        return None
    if app.threads.is_own(match.venue):  # As for a rematch.
        with suppress(StorageFailed):
            await app[ThreadService].assign(match, match.venue, match.message_id)
        return None
    if not (thread := await _open(app, match)):
        return None
    try:
        message_id = await app.channels.send(thread, await app[Boards].screen(match))
    except Undelivered as failure:
        app[Boards].report(match, failure)
        await _archive(app, match, thread)
        return None
    moved = await app[ThreadService].assign(match, thread, message_id)
    try:
        if reply.tapped_id == match.message_id:
            await reply.update(retired_screen(moved))
        else:
            await reply.send(retired_screen(moved), private=True)
            if match.message_id:
                await app.channels.edit(match.venue, match.message_id, retired_screen(moved))
    except Undelivered as failure:
        app[Boards].report(match, failure)
    return moved


async def archive_if_done(app: App, match: Match) -> None:
    thread = await app[ThreadService].release(match)
    if thread and app.channels.is_member(thread):
        await _archive(app, match, thread)


async def _open(app: App, match: Match) -> Venue | None:
    if not app.threads.can_open(match.venue):
        return None
    say = await app.channels.language(match.venue)
    try:
        return await app.threads.open(match.venue, say(thread_name(match)), match.message_id)
    except Undelivered as failure:
        app[Boards].report(match, failure)
        return None


async def _archive(app: App, match: Match, thread: Venue) -> None:
    try:
        await app.threads.archive(thread)
    except Undelivered as failure:  # Discord archives it by itself after a week.
        app[Boards].report(match, failure)
