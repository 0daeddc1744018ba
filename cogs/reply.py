"""Answers one interaction: exactly one callback, in time, and private or public as asked."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from typing import Any

import aiohttp
import discord

from bot.domain.match import DIRECT
from bot.domain.players import Human
from bot.domain.theme import DEFAULT_THEME
from bot.services.requests import Caller
from cogs.gateway import lift_global_limit
from cogs.screen import Look, Screen

Interaction = discord.Interaction[Any]

PATIENCE = 10.0
"""Seconds for a Discord call with its retries. Its match is locked meanwhile."""
DEFER_AFTER = 1.8
"""Seconds. An answer that is still on its way by then gives way to a deferral, which is small."""
_ALREADY_ACKNOWLEDGED = 40060
_THREAD_ARCHIVED = 50083
_TOO_MANY_OLD_EDITS = 30046
_DEAD_TOKEN = (10062, 10015, 50027)


class Undelivered(Exception):
    """Discord did not take a message."""

    def __init__(self, status: int = 0, code: int = 0) -> None:
        super().__init__(f"HTTP {status}, code {code}" if status else "no answer")
        self.status, self.code = status, code

    @property
    def passing(self) -> bool:
        """Whether the same request might work later."""
        return self.status in (0, 429) or self.status >= 500 or self.code == _TOO_MANY_OLD_EDITS

    @property
    def dead_token(self) -> bool:
        return self.code in _DEAD_TOKEN

    @property
    def archived(self) -> bool:
        return self.code == _THREAD_ARCHIVED


class NotAllowed(Undelivered):
    """The request was not sent, because Discord would refuse it and count that towards a ban."""

    def __init__(self, missing: list[str]) -> None:
        super().__init__(403)
        self.args = (f"the bot lacks {', '.join(missing)}",)


@asynccontextmanager
async def delivery(client: discord.Client | None = None) -> AsyncIterator[None]:
    """Turns every failure of a Discord call into ``Undelivered``, except those that are bugs.

    ``client`` is for a call with the bot's own token, which has a global rate limit.
    """
    try:
        async with asyncio.timeout(PATIENCE):
            yield
    except discord.HTTPException as error:
        if error.code in (50035, 50006):  # An invalid or empty message.
            raise
        raise Undelivered(error.status, error.code) from error
    except (aiohttp.ClientError, OSError) as error:
        if client and isinstance(error, TimeoutError):
            lift_global_limit(client)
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
        self._defer_at = asyncio.get_running_loop().time() + DEFER_AFTER

    @property
    def tapped_id(self) -> int | None:
        return self.interaction.message.id if self.interaction.message else None

    @property
    def waiting(self) -> bool:
        return self._state is _State.WAITING

    async def acknowledge(self) -> None:
        """Buys 15 minutes, unless an answer has gone out."""
        async with self._turn:
            if self.waiting:
                with suppress(Undelivered):
                    await self._defer(self.likely_private)

    async def tell(self, text: str) -> None:
        await self.send(Screen(text), private=True)

    async def send(self, screen: Screen, private: bool) -> int:
        """Posts a new message, and returns its id."""
        interaction = self.interaction
        async with self._turn:
            if self.waiting:
                sent = await self._answer_in_time(
                    lambda: interaction.response.send_message(
                        **screen.to_send(), ephemeral=private
                    ),
                    private,
                )
                if sent:
                    self._original_id = sent.message_id or await self._catch_up()
                if self._state is _State.ANSWERED and self._original_id != self.tapped_id:
                    assert self._original_id is not None
                    return self._original_id
            if self._state is not _State.PLACEHOLDER:
                return await self._follow_up(screen, private)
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
            if self.waiting and await self._answer_in_time(
                lambda: interaction.response.edit_message(**edit()), None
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

    async def _answer_in_time(
        self, call: Callable[[], Awaitable[Any]], private: bool | None
    ) -> Any:
        """``None`` if it was deferred instead, or if Discord had taken a callback already.

        Discord's 3 seconds include the upload of a picture, which a slow line may not manage.
        """
        if asyncio.get_running_loop().time() < self._defer_at:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._defer_at):
                    response = await self._call_back(call)
                if not response:
                    await self._catch_up()
                return response
        await self._defer(private)
        return None

    async def _defer(self, private: bool | None) -> None:
        """``private`` is the kind of message to come; ``None`` is an edit of the tapped one."""
        thinking, ephemeral = private is not None, bool(private)
        defer = self.interaction.response.defer
        if not await self._call_back(lambda: defer(ephemeral=ephemeral, thinking=thinking)):
            await self._catch_up()
        elif thinking:
            self._state, self._placeholder_private = _State.PLACEHOLDER, ephemeral
            self._original_id = None

    async def _call_back(self, call: Callable[[], Awaitable[Any]], again: bool = True) -> Any:
        """``None`` if Discord had taken a callback already, on a try whose answer was lost."""
        try:
            response = await self._request(call)
        except Undelivered as failure:
            # Discord takes only one, so it is safe to repeat. Idle connections do get cut.
            if again and not failure.status:
                return await self._call_back(call, again=False)
            if failure.code != _ALREADY_ACKNOWLEDGED:
                raise
            response = None
        self._state = _State.ANSWERED
        self._acknowledged()
        return response

    async def _catch_up(self) -> int:
        """Asks what the lost try did. A guess could write a private answer over a public board."""
        original = await self._request(self.interaction.original_response)
        if original.flags.loading:
            self._state, self._placeholder_private = _State.PLACEHOLDER, original.flags.ephemeral
        self._original_id = int(original.id)
        return self._original_id

    async def _edit_original(self, fields: dict[str, Any]) -> int:
        message = await self._request(lambda: self.interaction.edit_original_response(**fields))
        self._state, self._original_id = _State.ANSWERED, int(message.id)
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
            async with delivery():
                return await call()
        except Undelivered as failure:
            if failure.dead_token:
                self._dead = failure
            raise
