"""Answers one interaction: exactly one callback, in time, and private or public as asked."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any

import discord

from bot.engine.executor import Executor
from bot.features.matches.requests import Caller
from bot.features.matches.venue import Venue
from bot.features.people.preferences import BoardStyle, Preferences
from bot.features.servers.settings import GuildSettings
from bot.games.players import Human
from bot.text import Text, catalogues, msg
from cogs.delivery.channels import look_up
from cogs.delivery.failures import Undelivered, delivery
from cogs.delivery.payload import Look, Payload, modal, prepare
from cogs.kit.screen import Form, Screen

Interaction = discord.Interaction[Any]

DEFER_AFTER = 1.8
"""Seconds. An answer that is still on its way by then gives way to a deferral, which is small."""
_ALREADY_ACKNOWLEDGED = 40060
_WORKING = msg("Working on it…")


def human(user: discord.User | discord.Member) -> Human:
    return Human(user.id, user.display_name)


def caller_of(interaction: Interaction) -> Caller:
    return Caller(human(interaction.user), _venue_of(interaction))


def _venue_of(interaction: Interaction) -> Venue:
    guild_id, channel_id = interaction.guild_id, interaction.channel_id or 0
    if not guild_id:
        among_people = interaction.context.private_channel
        return Venue.guest(channel_id) if among_people else Venue.direct(channel_id)
    # A server's own install comes first, also for someone who has the app on their account.
    if interaction.is_guild_integration() or interaction.client.get_guild(guild_id):
        return Venue.server(guild_id, channel_id)
    return Venue.guest(channel_id, in_server=True)


class _State(Enum):
    WAITING = auto()
    PLACEHOLDER = auto()
    """Discord shows "thinking" until the first message takes its place."""
    ANSWERED = auto()


class Reply:
    def __init__(
        self,
        interaction: Interaction,
        private: bool | None,
        acknowledged: Callable[[], None],
        executor: Executor,
    ) -> None:
        """``private`` is the likely kind of message; ``None`` is an edit of the tapped one."""
        self.interaction = interaction
        self.caller = caller_of(interaction)
        self.settings = GuildSettings()
        self.preferences = Preferences()
        self.match_id: int | None = None
        """For the log."""
        self.saved = False
        """Whether the request has been committed, which an apology must say."""
        self.likely_private = private
        self.private_ids = set[int]()
        """Those of its messages that only the caller sees. Where the app is on the caller's
        account alone, Discord may make a message private that was not meant to be."""
        if interaction.message and interaction.message.flags.ephemeral:
            self.private_ids.add(interaction.message.id)
        self._acknowledged = acknowledged
        self._executor = executor
        self._answering = False
        """Whether the answer proper has begun to go out."""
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

    @property
    def entered(self) -> str:
        """What was chosen in a menu, or typed into a form."""
        data: Any = self.interaction.data or {}
        fields = [
            field
            for row in data.get("components", ())
            for field in row.get("components") or [row.get("component", {})]
        ]
        return "".join(data.get("values") or (str(field.get("value", "")) for field in fields))

    @property
    def own_language(self) -> str:
        return self.preferences.own_language(self.interaction.locale.value)

    async def look(self, private: bool, posted_in: str | None = None) -> Look:
        """``posted_in`` is the language of the screen's own author or challenger, if it has one."""
        interaction, venue, code = self.interaction, self.caller.venue, self.own_language
        if not private and posted_in and venue.has_opponents:
            code = catalogues.nearest(posted_in)
        elif not private and venue.in_server:
            code = self.settings.public_language
        allowed = interaction.app_permissions if interaction.guild_id else None
        look = Look.of(self.settings, allowed, await catalogues.load(code))
        alone = private or not venue.has_opponents
        return look.styled(self.preferences.boards) if alone else look

    async def _prepare(self, screen: Screen, private: bool) -> Payload:
        if self.preferences.boards is BoardStyle.PROSE:
            screen = replace(screen, also_prose=True)
        return await prepare(self._executor, screen, await self.look(private, screen.language))

    async def can_view(self, channel_id: int) -> bool:
        """Whether the caller may view that channel of this server."""
        if channel_id == self.caller.venue.channel_id:
            return True
        client, member = self.interaction.client, self.interaction.user
        if not isinstance(member, discord.Member):
            return False
        channel = await look_up(client, member.guild.id, channel_id)
        if channel is None:
            return False
        allowed = channel.permissions_for(member)
        # Who belongs to a private thread is not known without a privileged intent.
        hidden = isinstance(channel, discord.Thread) and channel.is_private()
        return allowed.view_channel and (allowed.manage_threads or not hidden)

    async def acknowledge(self) -> None:
        """Buys 15 minutes, unless an answer has gone out."""
        async with self._turn:
            if self.waiting:
                with suppress(Undelivered):
                    await self._defer(self.likely_private)

    async def show_working(self, answered: asyncio.Event) -> None:
        """Discord shows nothing after a silent deferral, so a private line stands in meanwhile."""
        await self.acknowledge()
        async with self._turn:
            if self._answering or answered.is_set() or self._state is not _State.ANSWERED:
                return
            payload = await self._prepare(Screen(_WORKING), private=True)
            shown = await self._follow_up(payload, private=True)
        await answered.wait()
        await self._request(lambda: self.interaction.followup.delete_message(shown))

    async def tell(self, text: Text) -> None:
        await self.send(Screen(text), private=True)

    async def send(self, screen: Screen, private: bool) -> int:
        """Posts a new message, and returns its id."""
        interaction, payload = self.interaction, await self._prepare(screen, private)
        self._answering = True
        async with self._turn:
            if self.waiting:
                sent = await self._answer_in_time(
                    lambda: interaction.response.send_message(
                        **payload.to_send(), ephemeral=private
                    ),
                    private,
                )
                if sent:
                    self._original_id = sent.message_id or await self._catch_up()
                    if sent.is_ephemeral():
                        self.private_ids.add(self._original_id)
                if self._state is _State.ANSWERED and self._original_id != self.tapped_id:
                    assert self._original_id is not None
                    return self._original_id
            if self._state is not _State.PLACEHOLDER:
                return await self._follow_up(payload, private)
            if private == self._placeholder_private and not screen.pings:
                return await self._edit_original(payload.to_edit())
            # The placeholder fixes who sees it, and as an edit it would ping nobody. It has to be
            # filled first, or the follow-up would only fill it.
            await self._edit_original({"content": "…"})
            message_id = await self._follow_up(payload, private)
            with suppress(Undelivered):
                await self._request(interaction.delete_original_response)
            return message_id

    async def update(
        self, screen: Screen, message_id: int | None = None, private: bool | None = None
    ) -> None:
        """Edits the tapped message, or one that this reply has sent and that may be ``private``."""
        if private is None:
            private = bool(self.interaction.message and self.interaction.message.flags.ephemeral)
        payload = await self._prepare(screen, private)
        self._answering = True
        await self._edit(payload.to_edit, message_id)

    async def reset_menu(self) -> None:
        """Discord sends nothing for the entry that a menu already shows."""
        assert self.interaction.message is not None
        menu = discord.ui.View.from_message(self.interaction.message, timeout=None)
        menu.stop()
        await self._edit(lambda: {"view": menu}, None)

    async def _edit(self, edit: Callable[[], dict[str, Any]], message_id: int | None) -> None:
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

    async def ask(self, form: Form) -> bool:
        """False if it is too late, because a form must be the first response."""
        made = modal(form, (await self.look(private=True)).say)
        async with self._turn:
            if not self.waiting:
                return False
            await self._call_back(lambda: self.interaction.response.send_modal(made))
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
        interaction = self.interaction
        if not await self._call_back(
            lambda: interaction.response.defer(
                ephemeral=bool(private), thinking=private is not None
            )
        ):
            await self._catch_up()
        elif private is not None:
            self._state, self._placeholder_private = _State.PLACEHOLDER, private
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
        self._original_id = self._noted(original)
        return self._original_id

    async def _edit_original(self, fields: dict[str, Any]) -> int:
        message = await self._request(lambda: self.interaction.edit_original_response(**fields))
        self._state, self._original_id = _State.ANSWERED, self._noted(message)
        return self._original_id

    async def _follow_up(self, payload: Payload, private: bool) -> int:
        message = await self._request(
            lambda: self.interaction.followup.send(
                **payload.to_send(), ephemeral=private, wait=True
            )
        )
        return self._noted(message)

    def _noted(self, message: discord.Message) -> int:
        if message.flags.ephemeral:
            self.private_ids.add(message.id)
        return message.id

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
