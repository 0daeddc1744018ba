"""Sends the notices that a match owes its players, and takes down those that they replace."""

from datetime import timedelta

from bot.features.matches.match import Match
from bot.features.matches.presence import Standing
from bot.features.matches.venue import Venue
from bot.features.notices import rules as notices
from bot.features.notices.service import Notice, NoticeService
from bot.features.people.service import PreferenceService
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.features.matches.boards import Boards
from cogs.features.notices.screens import notice_screen
from cogs.kit.screen import Screen

_WORTH_A_REDRAW = timedelta(seconds=3)


def tell_soon(app: App, match: Match) -> None:
    """After a change has been shown. What is not due yet is left to the sweeper."""

    async def tell_in_turn() -> None:
        async with app[Boards].lock(match.id):
            await tell(app, match)

    now = app.services.now()
    if notices.is_due(match.posted(now), now):
        app.background.start(tell_in_turn(), f"The notices of match {match.id}")


async def tell(app: App, shown: Match) -> Match:
    """Expects the match's lock to be held, and returns it as it then stands."""
    if app.channels.is_unavailable(shown.guild_id):
        return shown
    claimed = await app[NoticeService].claim(shown.id)
    if not claimed:
        return shown
    match, owed = claimed
    for notice in owed:
        try:
            if where := await _deliver(app, match, notice):
                match = await app[NoticeService].delivered(match, notice.player, where)
        except Undelivered as failure:
            app[Boards].report(match, failure)
    if match.deadline and shown.deadline and match.deadline - shown.deadline > _WORTH_A_REDRAW:
        await app[Boards].redraw(match, in_doubt=True)
    return match


async def _deliver(app: App, match: Match, notice: Notice) -> Standing | None:
    channels, earlier = app.channels, notice.earlier
    if earlier and channels.is_member(earlier.venue):
        try:
            if notice.in_place:
                screen = await _screen(app, match, notice, earlier.venue)
                await channels.edit(earlier.venue, earlier.message_id, screen)
                return earlier
            await channels.delete(earlier.venue, earlier.message_id)
        except Undelivered as failure:
            if not failure.gone:
                app[Boards].report(match, failure)
    if notice.by_dm:
        try:
            return await _send(app, match, notice, await channels.direct(notice.player.id))
        except Undelivered as failure:
            if failure.passing:  # It may have arrived all the same.
                raise
            if failure.dms_closed:
                await app[PreferenceService].close_dm(notice.player.id)
            else:
                app[Boards].report(match, failure)
    if notice.in_channel and channels.is_member(match.venue):
        return await _send(app, match, notice, match.venue)
    return None


async def _send(app: App, match: Match, notice: Notice, venue: Venue) -> Standing:
    screen = await _screen(app, match, notice, venue)
    return Standing(venue, await app.channels.send(venue, screen))


async def _screen(app: App, match: Match, notice: Notice, venue: Venue) -> Screen:
    assert notice.news is not None
    screen = notice_screen(match, notice.player, notice.news, direct=not venue.in_server)
    if not venue.in_server:
        screen.language = (await app[PreferenceService].of(notice.player.id)).own_language()
    return screen
