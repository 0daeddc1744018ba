"""Answers one interaction: exactly one callback, in time, and private or public as asked."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any

import aiohttp
import discord

from bot.domain.match import DIRECT
from bot.domain.players import Human
from bot.domain.theme import DEFAULT_THEME
from bot.services.requests import Caller
from cogs.screen import Look, Screen

Interaction = discord.Interaction[Any]

_ALREADY_ACKNOWLEDGED = 40060
_DEAD_TOKEN = (10062, 10015, 50027)


class Undelivered(Exception):
    """Discord did not take a message."""

    def __init__(self, status: int = 0, code: int = 0) -> None:
        super().__init__(f"HTTP {status}, code {code}" if status else "no connection")
        self.status, self.code = status, code

    @property
    def passing(self) -> bool:
        """Whether the same request might work later."""
        return self.status in (0, 429) or self.status >= 500

    @property
    def dead_token(self) -> bool:
        return self.code in _DEAD_TOKEN


@contextmanager
def delivery() -> Iterator[None]:
    """Turns every failure of a Discord call into ``Undelivered``, except those that are bugs."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code in (50035, 50006):  # An invalid or empty message.
            raise
        raise Undelivered(error.status, error.code) from error
    except (aiohttp.ClientError, OSError) as error:
        raise Undelivered from error


def human(user: discord.User | discord.Member) -> Human:
    return Human(user.id, user.display_name)


def caller_of(interaction: Interaction) -> Caller:
    return Caller(
        human(interaction.user), interaction.guild_id or DIRECT, interaction.channel_id or 0
    )


class _State(Enum):
    WAITING = auto()
    PLACEHOLDER = auto()
    """Discord shows "thinking" until the first message takes its place."""
    ANSWERED = auto()


class Reply:
    def __init__(
        self, interaction: Interaction, private: bool | None, acknowledged: Callable[[], None]
    ) -> None:
        """``private`` is the likely kind of message; ``None`` is an edit of the tapped one."""
        self.interaction = interaction
        self.caller = caller_of(interaction)
        self.look = Look(DEFAULT_THEME)
        self.match_id: int | None = None
        """For the log."""
        self.saved = False
        """Whether the request has been committed, which an apology must say."""
        self.likely_private = private
        self._acknowledged = acknowledged
        self._state = _State.WAITING
        self._placeholder_private = False
        self._original_id = self.tapped_id
        self._dead: Undelivered | None = None
        self._turn = asyncio.Lock()

    @property
    def tapped_id(self) -> int | None:
        return self.interaction.message.id if self.interaction.message else None

    @property
    def waiting(self) -> bool:
        return self._state is _State.WAITING

    async def acknowledge(self) -> None:
        """Buys 15 minutes, unless an answer has gone out."""
        async with self._turn:
            if not self.waiting:
                return
            thinking, private = self.likely_private is not None, bool(self.likely_private)
            with suppress(Undelivered):
                await self._call_back(
                    lambda: self.interaction.response.defer(ephemeral=private, thinking=thinking)
                )
                if thinking:
                    self._state, self._placeholder_private = _State.PLACEHOLDER, private
                    self._original_id = None

    async def tell(self, text: str) -> None:
        await self.send(Screen(text), private=True)

    async def send(self, screen: Screen, private: bool) -> int:
        """Posts a new message, and returns its id."""
        interaction = self.interaction
        async with self._turn:
            if self.waiting:
                sent = await self._call_back(
                    lambda: interaction.response.send_message(**screen.to_send(), ephemeral=private)
                )
                self._original_id = sent and sent.message_id
                return self._original_id or await self._edit_original(screen.to_edit())
            if self._state is not _State.PLACEHOLDER:
                return await self._follow_up(screen, private)
            self._state = _State.ANSWERED
            if private == self._placeholder_private and not screen.ping:
                return await self._edit_original(screen.to_edit())
            # The placeholder fixes who sees it, and as an edit it would ping nobody. It has to be
            # filled first, or the follow-up would only fill it.
            await self._edit_original({"content": "…"})
            message_id = await self._follow_up(screen, private)
            with suppress(Undelivered):
                await self._request(interaction.delete_original_response)
            return message_id

    async def update(
        self, edit: Callable[[], dict[str, Any]], message_id: int | None = None
    ) -> None:
        """Edits the tapped message, or one that this reply has sent."""
        interaction = self.interaction
        async with self._turn:
            if self.waiting and await self._call_back(
                lambda: interaction.response.edit_message(**edit())
            ):
                return
            target = message_id or self.tapped_id
            assert target is not None
            if target == self._original_id:
                await self._edit_original(edit())
            else:
                await self._request(lambda: interaction.followup.edit_message(target, **edit()))

    async def ask(self, form: discord.ui.Modal) -> bool:
        """False if it is too late, because a form must be the first response."""
        async with self._turn:
            if not self.waiting:
                return False
            await self._call_back(lambda: self.interaction.response.send_modal(form))
            return True

    async def _call_back(self, call: Callable[[], Awaitable[Any]]) -> Any:
        """``None`` if Discord had taken it already, on a try whose answer was lost."""
        try:
            response = await self._request(call)
        except Undelivered as failure:
            if failure.code != _ALREADY_ACKNOWLEDGED:
                raise
            response = None
        self._state = _State.ANSWERED
        self._acknowledged()
        return response

    async def _edit_original(self, fields: dict[str, Any]) -> int:
        message = await self._request(lambda: self.interaction.edit_original_response(**fields))
        self._original_id = int(message.id)
        return self._original_id

    async def _follow_up(self, screen: Screen, private: bool) -> int:
        message = await self._request(
            lambda: self.interaction.followup.send(**screen.to_send(), ephemeral=private, wait=True)
        )
        return int(message.id)

    async def _request(self, call: Callable[[], Awaitable[Any]]) -> Any:
        if self._dead:  # Using a dead token again counts towards a ban of the bot's address.
            raise self._dead
        try:
            with delivery():
                return await call()
        except Undelivered as failure:
            if failure.dead_token:
                self._dead = failure
            raise
