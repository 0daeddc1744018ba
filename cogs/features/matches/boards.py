"""Keeps each match's one live board showing what is stored."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.features.matches.clocks.service import ClockService
from bot.features.matches.match import Match
from bot.features.matches.service import MatchService
from bot.features.matches.venue import Venue
from bot.features.notices.service import NoticeService
from bot.features.people.preferences import BoardStyle
from bot.features.people.service import PreferenceService
from bot.games.players import Human
from bot.text import Text, lines
from cogs.delivery.app import App
from cogs.delivery.background import report
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.features.matches.screens.board import announcement, retired_screen
from cogs.features.matches.screens.copies import working_copy
from cogs.features.matches.views import match_screen
from cogs.kit.controls import Control
from cogs.kit.screen import Screen
from db.failure import StorageFailed


def is_outdated(message: discord.Message | None, match: Match) -> bool:
    """Whether the message's buttons were drawn for another version of the match."""
    for row in message.components if message else ():
        for item in getattr(row, "children", ()):
            control = Control.read(item.custom_id or "")
            if control.match_id == match.id:
                return control.version != match.version
    return False


def _may_be_live(reply: Reply, match: Match, message_id: int) -> bool:
    """A board that the opponent may not see is only a working copy: a private one, or one that
    was left in another channel."""
    here = reply.caller.venue
    if message_id in reply.private_ids:
        return False
    newer = here.in_server and message_id > (match.message_id or message_id)
    return newer or here.channel_id == match.venue.channel_id


def _is_copy(reply: Reply, match: Match, message_id: int) -> bool:
    """Whether the live board is another message, which the bot must keep up to date as well."""
    shared = match.venue.in_server and not match.kind.private
    return shared and not _may_be_live(reply, match, message_id)


def _retired(match: Match) -> Screen:
    return replace(retired_screen(match), language=match.language)


class Boards:
    """Whoever changes a match holds its lock until the change is shown, so the newest board is
    the one left showing. The methods here expect that lock to be held."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._services = app.services
        self._channels = app.channels
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, match_id: int) -> asyncio.Lock:
        return self._locks.setdefault(match_id, asyncio.Lock())

    async def screen(self, match: Match, picked: str = "") -> Screen:
        # The clock of a board that is being posted starts as it arrives.
        board = await match_screen(self._app, match.posted(self._services.now()), picked)
        chosen = [
            (await self._services[PreferenceService].last_known(p.id)).boards for p in match.people
        ]
        if match.computer and chosen:
            board.style = chosen[0]
        return replace(board, also_prose=BoardStyle.PROSE in chosen)

    async def as_tapped(self, reply: Reply, match: Match, picked: str = "") -> Screen:
        assert reply.tapped_id is not None
        screen = await self.screen(match, picked)
        return working_copy(screen, match) if _is_copy(reply, match, reply.tapped_id) else screen

    async def post(self, reply: Reply, match: Match, pings: Sequence[Human] = ()) -> int:
        """Answers with a new board, retires the old one, and returns the new one's id."""
        screen = replace(await self.screen(match), pings=pings)
        try:
            message_id = await self._send(reply, match, screen)
        except Undelivered:
            await self.redraw(match)  # Or the opponent would not know that their clock runs.
            raise
        if message_id not in reply.private_ids:
            await self._settle_on(match, reply.caller.venue, message_id)
        return message_id

    async def post_copy(self, reply: Reply, match: Match) -> int:
        """Answers with a private copy, and updates the live board where it is."""
        return await reply.send(await self._copy_after_restoring(match), private=True)

    async def update(self, reply: Reply, match: Match) -> int:
        """Redraws the tapped board, which becomes the live one if it may, and returns its id."""
        tapped, here = reply.tapped_id, reply.caller.venue
        assert tapped is not None
        if reply.saved and _is_copy(reply, match, tapped):
            await reply.update(await self._copy_after_restoring(match))
            return tapped
        if not _may_be_live(reply, match, tapped):
            await reply.update(await self.as_tapped(reply, match))
            return tapped
        try:
            await reply.update(await self.screen(match))
        except Undelivered as failure:
            if not (failure.dead_token or failure.passing or failure.archived):
                raise
            self.report(match, failure)
            if not await self.redraw(await self._settle_on(match, here, tapped)):
                raise
        else:
            await self._settle_on(match, here, tapped)
        return tapped

    async def follow_up(self, match: Match, reply: Reply | None, shown: int | None) -> None:
        """Shows a change that came after ``reply`` had shown the match in the message ``shown``."""
        # The interaction's token needs no permission, and reaches a private message too.
        if reply and shown and shown in reply.private_ids and _is_copy(reply, match, shown):
            copy = await self._copy_after_restoring(match)
            with suppress(Undelivered):
                await reply.update(copy, shown, private=True)
            return
        if reply and shown and (match.message_id in (None, shown) or match.venue.is_guest):
            with suppress(Undelivered):
                await reply.update(await self.screen(match), shown, match.kind.private)
                return
        await self.redraw(match)

    async def redraw(self, match: Match, in_doubt: bool = False) -> bool:
        """Edits the live board without an interaction. False if it could not be done.

        A live board ``in_doubt`` may be up to date, and is no reason to reopen an archived thread.
        """
        venue = match.venue
        if match.message_id is None or not self._channels.is_member(venue):
            return False
        if self._channels.is_unavailable(venue.guild_id):
            await self._services[ClockService].try_later(match.id)
            return False
        screen = await self.screen(match)
        try:
            try:
                await self._channels.edit(venue, match.message_id, screen)
            except Undelivered as failure:
                if not failure.archived or (in_doubt and not match.outcome):
                    raise
                # An archived thread takes no edit, but a new message reopens it.
                message_id = await self._channels.send_to_archive(venue, screen)
                await self._settle_on(match, venue, message_id)
        except Undelivered as failure:
            self.report(match, failure)
            if failure.gone:
                await self._services[MatchService].place(match, venue, None)
            elif failure.passing:
                await self._services[ClockService].try_later(match.id)
            return False
        return True

    async def restore(self, match: Match) -> Match | None:
        """Redraws the live board, or posts it again in its channel if it has been deleted.
        Returns the match with that board, or ``None`` if neither could be done."""
        if match.unposted or await self.redraw(match):  # An unposted one is about to be announced.
            return match
        match = await self._services[MatchService].again(match)
        if match.message_id is not None or not self._channels.can_reach(match.venue):
            return None
        try:
            message_id = await self._channels.send(match.venue, await self.screen(match))
        except Undelivered as failure:
            self.report(match, failure)
            return None
        return await self._settle_on(match, match.venue, message_id)

    async def announce(self, match: Match, heading: Text | None = None) -> None:
        """Posts the board of a match that the bot has started by itself, and so starts its clock.

        Where it can never be posted the clock starts all the same, and ``board`` shows it.
        """
        screen = replace(await self.screen(match), content=lines(heading, announcement(match)))
        screen.pings = await self._services[NoticeService].claim_announcement(match)
        message_id = None
        try:
            if self._channels.is_member(match.venue):
                message_id = await self._channels.send(match.venue, screen)
        except Undelivered as failure:
            self.report(match, failure)
            if failure.passing:
                return  # It stays due, so the next sweep tries again.
        await self._services[MatchService].place(match, match.venue, message_id)

    async def retire_if_replaced(self, reply: Reply, match: Match) -> bool:
        """Turns the tapped board into a link, if the live one is newer."""
        assert reply.tapped_id is not None
        replaced = match.message_id is not None and match.message_id > reply.tapped_id
        if replaced:
            await reply.update(_retired(match))
        return replaced

    def report(self, match: Match, error: Exception) -> None:
        report(error, f"Match {match.id}", self._services.metrics)

    async def _copy_after_restoring(self, match: Match) -> Screen:
        restored = await self.restore(match)
        return working_copy(await self.screen(match), restored or match, behind=not restored)

    async def _send(self, reply: Reply, match: Match, screen: Screen) -> int:
        try:
            return await reply.send(screen, match.kind.private)
        except Undelivered as failure:
            public = not match.kind.private and self._channels.can_reach(match.venue)
            if not (public and (failure.dead_token or failure.passing)):
                raise
            self.report(match, failure)
            return await self._channels.send(reply.caller.venue, screen)

    async def _settle_on(self, match: Match, venue: Venue, message_id: int) -> Match:
        """Makes that message the live board, and returns the match with it."""
        if match.kind.private or match.message_id == message_id:
            return match
        moved = match.placed(venue, message_id)
        try:
            await self._services[MatchService].place(match, venue, message_id)
            if match.message_id and self._channels.can_reach(match.venue):
                await self._channels.edit(match.venue, match.message_id, _retired(moved))
        except (StorageFailed, Undelivered) as failure:  # Then the next tap on either mends it.
            self.report(match, failure)
        return moved
