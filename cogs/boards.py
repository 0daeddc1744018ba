"""Keeps each match's one live board showing what is stored."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.domain.errors import StorageFailed
from bot.domain.match import Kind, Match
from bot.domain.players import Human
from bot.services import Services
from cogs.background import Background, report
from cogs.channels import Channels
from cogs.controls import Control
from cogs.face import Face
from cogs.reply import Reply, Undelivered
from cogs.screen import Look, Screen
from cogs.screens.board import board_screen
from cogs.screens.challenge import retired_screen

QUICK_ANSWER = 0.25
"""Seconds to wait for the computer, so that both moves can go out in one response."""
_GONE = (10008, 10003)


def is_outdated(message: discord.Message | None, match: Match) -> bool:
    """Whether the message's buttons were drawn for another version of the match."""
    for row in message.components if message else ():
        for item in getattr(row, "children", ()):
            control = Control.read(item.custom_id or "")
            if control.match_id == match.id:
                return control.version != match.version
    return False


class Boards:
    """Whoever changes a match holds its lock until the change is shown, so the newest board is
    the one left showing. The methods here expect that lock to be held."""

    def __init__(
        self,
        services: Services,
        channels: Channels,
        faces: Mapping[str, Face],
        background: Background,
    ) -> None:
        self._services = services
        self._channels = channels
        self._faces = faces
        self._background = background
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._searches: dict[tuple[int, tuple[str, ...]], asyncio.Task[str]] = {}

    def lock(self, match_id: int) -> asyncio.Lock:
        return self._locks.setdefault(match_id, asyncio.Lock())

    async def post(self, reply: Reply, match: Match, ping: Human | None = None) -> None:
        """Answers with a new board, and retires the old one."""
        match = await self._with_quick_answer(match)
        screen = await self._screen(match, reply.look)
        screen.ping = ping
        private = match.kind is Kind.PUZZLE
        try:
            message_id = await self._send(reply, match, screen, private)
        except Undelivered:
            await self.redraw(match)  # Or the opponent would not know that their clock runs.
            raise
        await self._settle_on(reply, match, message_id)

    async def update(self, reply: Reply, match: Match) -> None:
        """Redraws the tapped board, which becomes the live one."""
        assert reply.tapped_id is not None
        match = await self._with_quick_answer(match)
        screen = await self._screen(match, reply.look)
        try:
            await reply.update(screen.to_edit)
        except Undelivered as failure:
            if not (failure.dead_token or failure.passing or failure.archived):
                self._answer_later(match)
                raise
            self._report(match, failure)
            if not await self.redraw(await self._settle_on(reply, match, reply.tapped_id)):
                raise
        else:
            await self._settle_on(reply, match, reply.tapped_id)

    async def redraw(self, match: Match, in_doubt: bool = False) -> bool:
        """Edits the live board without an interaction. False if it could not be done.

        A live board ``in_doubt`` may be up to date, and is no reason to reopen an archived thread.
        """
        self._answer_later(match)
        if match.message_id is None or not self._channels.is_member(match.guild_id):
            return False
        if self._channels.is_unavailable(match.guild_id):
            await self._services.clocks.try_later(match.id)
            return False
        look = await self._channels.look(match.guild_id, match.channel_id)
        screen = await self._screen(match, look)
        try:
            try:
                await self._channels.edit(match.channel_id, match.message_id, screen.to_edit())
            except Undelivered as failure:
                if not failure.archived or (in_doubt and not match.outcome):
                    raise
                await self._post_in_archive(match)
        except Undelivered as failure:
            self._report(match, failure)
            if failure.code in _GONE:
                await self._services.matches.place(match, match.channel_id, None)
            elif failure.passing:
                await self._services.clocks.try_later(match.id)
            return False
        return True

    async def mend(self, reply: Reply, match: Match) -> None:
        """After a tap on a board that is out of date."""
        assert reply.tapped_id is not None
        if match.message_id and match.message_id > reply.tapped_id:
            await reply.update(retired_screen(match).to_edit)
        else:
            await self.update(reply, match)

    async def _post_in_archive(self, match: Match) -> None:
        """An archived thread takes no edit, but a new message reopens it."""
        look = await self._channels.look_in_archive(match.guild_id, match.channel_id)
        message_id = await self._channels.send(match.channel_id, await self._screen(match, look))
        await self._move(match, match.channel_id, message_id)

    async def _send(self, reply: Reply, match: Match, screen: Screen, private: bool) -> int:
        try:
            return await reply.send(screen, private)
        except Undelivered as failure:
            public = not private and self._can_reach(match)
            if not (public and (failure.dead_token or failure.passing)):
                raise
            self._report(match, failure)
            return await self._channels.send(reply.caller.channel_id, screen)

    async def _screen(self, match: Match, look: Look) -> Screen:
        streak = None
        if match.puzzle_day and match.outcome:
            with suppress(StorageFailed):
                streak = await self._services.standings.streak(match)
        return board_screen(match, self._faces[match.game], look, streak)

    async def _settle_on(self, reply: Reply, match: Match, message_id: int) -> Match:
        """Makes that message the live board, and returns the match with it."""
        self._answer_later(match, reply, message_id)
        if match.kind is Kind.PUZZLE or match.message_id == message_id:
            return match
        return await self._move(match, reply.caller.channel_id, message_id)

    async def _move(self, match: Match, channel_id: int, message_id: int) -> Match:
        moved = replace(match, channel_id=channel_id, message_id=message_id)
        try:
            await self._services.matches.place(match, moved.channel_id, message_id)
            if match.message_id and self._can_reach(match):
                retired = retired_screen(moved).to_edit()
                await self._channels.edit(match.channel_id, match.message_id, retired)
        except (StorageFailed, Undelivered) as failure:  # Then the next tap on either mends it.
            self._report(match, failure)
        return moved

    def _can_reach(self, match: Match) -> bool:
        channels = self._channels
        return channels.is_member(match.guild_id) and not channels.is_unavailable(match.guild_id)

    def _search(self, match: Match) -> asyncio.Task[str]:
        """One search for each turn of the computer, however many ask for it."""
        key = match.id, match.moves
        if key not in self._searches:
            self._searches[key] = asyncio.create_task(self._services.matches.think(match))
        return self._searches[key]

    async def _with_quick_answer(self, match: Match) -> Match:
        if not match.computer_to_move:
            return match
        search = self._search(match)
        await asyncio.wait([search], timeout=QUICK_ANSWER)
        try:
            if search.done():
                self._searches.pop((match.id, match.moves), None)
                return await self._services.matches.play_computer(match, search.result()) or match
        except Exception as error:  # The player's own move is stored, and must be shown.
            self._report(match, error)
        return match

    def _answer_later(self, match: Match, reply: Reply | None = None, shown: int = 0) -> None:
        if match.computer_to_move:
            work = self._answer(match, self._search(match), reply, shown)
            self._background.start(work, f"The computer's move in match {match.id}")

    async def _answer(
        self, match: Match, search: asyncio.Task[str], reply: Reply | None, shown: int
    ) -> None:
        try:
            move = await search
        finally:
            self._searches.pop((match.id, match.moves), None)
        async with self.lock(match.id):
            played = await self._services.matches.play_computer(match, move)
            if not played:
                return
            # The interaction's token needs no permission, and reaches a private message too.
            if reply and played.message_id in (None, shown):
                with suppress(Undelivered):
                    screen = await self._screen(played, reply.look)
                    await reply.update(screen.to_edit, shown)
                    return
            await self.redraw(played)

    def _report(self, match: Match, error: Exception) -> None:
        report(error, f"Match {match.id}", self._services.metrics)
