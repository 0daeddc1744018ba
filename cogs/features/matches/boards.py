"""Keeps each match's one live board showing what is stored."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.features.matches.board_rows import board_nonce
from bot.features.matches.boards import BoardService
from bot.features.matches.match import Match
from bot.features.matches.venue import Venue
from bot.games.players import Human
from cogs.delivery.app import App
from cogs.delivery.background import report
from cogs.delivery.failures import Undelivered
from cogs.delivery.readers import for_readers
from cogs.delivery.reply import Reply
from cogs.features.matches.screens.board import retired_screen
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
        self._boards = app[BoardService]
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, match_id: int) -> asyncio.Lock:
        return self._locks.setdefault(match_id, asyncio.Lock())

    async def screen(self, match: Match, picked: str = "") -> Screen:
        # The clock of a turn that was on no board starts as this one arrives.
        board = await match_screen(
            self._app, match.shown(self._services.now()) if match.unshown else match, picked
        )
        return await for_readers(self._app, board, match.people, alone=bool(match.computer))

    async def as_tapped(self, reply: Reply, match: Match, picked: str = "") -> Screen:
        assert reply.tapped_id is not None
        screen = await self.screen(match, picked)
        return working_copy(screen, match) if _is_copy(reply, match, reply.tapped_id) else screen

    async def post(self, reply: Reply, match: Match, pings: Sequence[Human] = ()) -> int:
        """Answers with a new board, retires the old one, and returns the new one's id."""
        screen, here = replace(await self.screen(match), pings=pings), reply.caller.venue
        try:
            message_id = await reply.send(screen, match.kind.private)
        except Undelivered as failure:
            public = not match.kind.private and self._channels.can_reach(match.venue)
            if not (public and (failure.dead_token or failure.passing)):
                raise
            self.report(match, failure)
            message_id = await self._channels.send(here, screen, board_nonce(match))
        if message_id not in reply.private_ids:
            await self._settle_on(match, here, message_id)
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
        elif not _may_be_live(reply, match, tapped):
            await reply.update(await self.as_tapped(reply, match))
        else:
            try:
                await reply.update(await self.screen(match))
            except Undelivered as failure:
                if not (failure.dead_token or failure.passing or failure.archived):
                    raise
                self.report(match, failure)
                if not await self.redraw(await self._settle_on(match, here, tapped, shown=False)):
                    raise
            else:
                await self._settle_on(match, here, tapped)
        return tapped

    async def follow_up(self, match: Match, reply: Reply | None, shown: int | None) -> None:
        """Shows the computer's move. ``reply`` had shown the match in the message ``shown``."""
        # The interaction's token needs no permission, and reaches a private message too.
        with suppress(Undelivered):
            if reply and shown and shown in reply.private_ids and _is_copy(reply, match, shown):
                copy = await self._copy_after_restoring(match)
                await reply.update(copy, shown, private=True)
                return
            if reply and shown and (match.message_id in (None, shown) or match.venue.is_guest):
                await reply.update(await self.screen(match), shown, match.kind.private)
                await self._boards.shown(match)
                return
        await self.redraw(match)

    async def redraw(self, match: Match) -> bool:
        """Edits the live board for a request made elsewhere. If it cannot, the outbox goes on."""
        try:
            if edited := await self.edit(match):
                await self._boards.shown(match)
        except Undelivered as failure:
            self.report(match, failure)
            return False
        return edited

    async def restore(self, match: Match) -> Match | None:
        """Redraws the live board, or posts it again in its channel if it has been deleted.

        Returns the match with that board, or ``None`` if neither could be done."""
        try:
            if match.unposted and match.version == 0:  # It is about to be announced.
                return match
            if not await self.edit(match):
                match = await self.send(match, await self.screen(match))
        except Undelivered as failure:
            self.report(match, failure)
            return None
        await self._boards.shown(match)
        return match

    async def edit(self, match: Match, reopen: bool = True) -> bool:
        """Through the channel. False if the match has no board. Raises ``Undelivered``."""
        if match.message_id is None:
            return False
        screen = await self.screen(match)
        try:
            await self._channels.edit(match.venue, match.message_id, screen)
        except Undelivered as failure:
            if failure.gone:
                return False
            if not failure.archived:
                raise
            if reopen:  # An archived thread takes no edit, but a new message reopens it.
                nonce = board_nonce(match)
                message_id = await self._channels.send_to_archive(match.venue, screen, nonce)
                await self._settle_on(match, match.venue, message_id, shown=False)
        return True

    async def send(self, match: Match, screen: Screen, announced: bool = False) -> Match:
        """Posts the board of a match that has none, and returns the match with it."""
        message_id = await self._channels.send(match.venue, screen, board_nonce(match))
        return await self._boards.place(match, match.venue, message_id, announced)

    async def retire(self, match: Match, moved: Match) -> None:
        """Turns the board that ``match`` had into a link to that of ``moved``."""
        if match.message_id and self._channels.can_reach(match.venue):
            await self._channels.edit(match.venue, match.message_id, _retired(moved))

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

    async def _settle_on(
        self, match: Match, venue: Venue, message_id: int, shown: bool = True
    ) -> Match:
        """Makes that message the live board, and returns the match with it."""
        if match.kind.private:
            return match
        moved = match if match.message_id == message_id else match.placed(venue, message_id)
        try:
            if shown:
                await self._boards.shown(match)
            if moved is not match:
                await self._boards.place(match, venue, message_id)
                await self.retire(match, moved)
        except (StorageFailed, Undelivered) as failure:  # The next tap on either puts it right.
            self.report(match, failure)
        return moved
