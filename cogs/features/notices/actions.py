"""Sends the notices that a match owes its players, and takes down those that they replace."""

from bot.features.matches.venue import Venue
from bot.features.notices.rules import NOTICE, News, read
from bot.features.notices.service import Notice, NoticeService
from bot.features.notices.store import Sent
from bot.features.people.service import PreferenceService
from bot.outbox import Row
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.worker import delivers, unless_hopeless
from cogs.features.matches import posting
from cogs.features.matches.boards import Boards
from cogs.features.matches.views import as_told
from cogs.features.notices.screens import notice_screen
from cogs.kit.screen import Screen

posting.PINGS.append(lambda app, match: app[NoticeService].whom_to_ping(match))


@delivers(NOTICE)
async def tell(app: App, row: Row) -> Row | None:
    async with app[Boards].lock(read(row)[0]):
        notice, sent = await app[NoticeService].prepare(row), None
        if not isinstance(notice, Notice):
            return notice
        if notice.news and notice.news.is_last_call:
            await posting.check(app, notice.match, insist=notice.news is News.CHECK)
        with unless_hopeless(app, row):
            sent = await _replace_earlier(app, notice) or await _send(app, row, notice)
        await app[NoticeService].finish(row, notice, sent)
    return None


async def _replace_earlier(app: App, notice: Notice) -> Sent | None:
    """Takes the earlier notice down, unless it can be reworded."""
    if not (earlier := notice.earlier) or not app.channels.is_member(earlier.venue):
        return None
    try:
        if notice.in_place:
            screen = await _screen(app, notice, earlier.venue)
            await app.channels.edit(earlier.venue, earlier.message_id, screen)
            return earlier._replace(at=app.services.now())
        await app.channels.delete(earlier.venue, earlier.message_id)
    except Undelivered as failure:
        if failure.passing:
            raise
        if not failure.gone:
            app[Boards].report(notice.match, failure)
    return None


async def _send(app: App, row: Row, notice: Notice) -> Sent | None:
    async def send(venue: Venue) -> Sent:
        screen, nonce = await _screen(app, notice, venue), row.nonce(venue.channel_id)
        return Sent(venue, await app.channels.send(venue, screen, nonce), app.services.now())

    if notice.by_dm:
        try:
            return await send(await app.channels.direct(notice.player.id))
        except Undelivered as failure:
            if failure.passing:  # It may have arrived all the same.
                raise
            if failure.dms_closed:
                await app[PreferenceService].close_dm(notice.player.id)
            else:
                app[Boards].report(notice.match, failure)
    venue = notice.match.venue
    return await send(venue) if notice.in_channel and app.channels.is_member(venue) else None


async def _screen(app: App, notice: Notice, venue: Venue) -> Screen:
    assert notice.news is not None
    match = await as_told(app, notice.match)
    screen = notice_screen(match, notice.player, notice.news, direct=not venue.in_server)
    if not venue.in_server:
        screen.language = (await app[PreferenceService].of(notice.player.id)).own_language()
    return screen
