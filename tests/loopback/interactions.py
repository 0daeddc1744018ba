"""One command or tap, its token, and what the bot may do with it."""

import asyncio
import contextlib
import time

from tests.loopback import limits
from tests.loopback.messages import EPHEMERAL, Message
from tests.loopback.world import ATTACH_FILES, ApiError, Overtaken, snowflake

ANSWER_WITHIN = 3
TOKEN_LIFE = 15 * 60
GUEST_FOLLOWUPS = 5
_SLOW = 1.8
"""Seconds after which a bot may send a deferral to overtake its own answer, and lose that race."""

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
REPLY, THINKING, DEFER, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9


class Unanswered(AssertionError):
    """The user saw "This interaction failed"."""


class Interaction:
    def __init__(self, user, channel, kind, body, source=None):
        """``source`` is the message whose control was used."""
        self.id = snowflake()
        self.token = f"token-{self.id}"
        self.user, self.channel, self.kind = user, channel, kind
        self.body, self.source = body, source
        self.app_permissions = channel.permissions
        self.sent_at = time.monotonic()
        self.delivered = self.faulted = False
        self.delay = self.response = self.message = self.choices = self.modal = None
        self.followups = []
        self._discord = channel.discord
        self._acknowledged = asyncio.Event()

    def __repr__(self):
        return f"<Interaction by {self.user.name}: {self.body}>"

    def __await__(self):
        if not (yield from self.answered().__await__()):
            raise Unanswered(f"{self!r}; delivered: {self.delivered}")
        return self

    @property
    def elapsed(self):
        return time.monotonic() - self.sent_at

    def age(self, seconds):
        """Makes it, and its token, older."""
        self.sent_at -= seconds

    def expire(self):
        """As if it had been held up on its way to the bot, until too late."""
        self.faulted = True
        self.age(self._discord.answer_within + 1)

    async def answered(self):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._discord.answer_within - self.elapsed):
                await self._acknowledged.wait()
        return self.response is not None

    def payload(self):
        guild = self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(self._discord.bot.id),
            "type": self.kind,
            "data": self.body,
            "token": self.token,
            "version": 1,
            "channel": self.channel.payload(),
            "channel_id": str(self.channel.id),
            "app_permissions": str(self.app_permissions),
            "attachment_size_limit": limits.LARGEST_FILE,
            "authorizing_integration_owners": self._owners(),
            "context": self.channel.context,
            "locale": self.user.locale,
        }
        if self.source:
            payload["message"] = self.source.payload()
        if guild is None:
            return payload | {"user": self.user.payload}
        return payload | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "guild_locale": guild.locale,
            "member": guild.member(self.user),
        }

    def _owners(self):
        """The installs through which it came. A tap comes through anyone's who is there."""
        guild, people = self.channel.guild, [self.user]
        if self.channel.tokens_only:
            people += self.channel.people or self._discord.users.values()
        owners = {} if self.channel.tokens_only else {"0": str(guild.id if guild else 0)}
        installer = next((person for person in people if person.installed), None)
        return owners | ({"1": str(installer.id)} if installer else {})

    def respond(self, body, uploads):
        """The one callback."""
        kind, payload, delay = body.get("type"), body.get("data") or {}, self.elapsed
        if self.response is not None:
            overtaken = delay > _SLOW and len({kind, self.response} & {THINKING, DEFER}) == 1
            if not overtaken:
                self._blame("second_callback", f"type {kind} after type {self.response}")
            refusal = Overtaken if overtaken else ApiError
            raise refusal(400, 40060, "Interaction has already been acknowledged.")
        if delay > self._discord.answer_within:
            self._blame("late_callback", f"after {delay:.2f} s")
            raise ApiError(404, 10062, "Unknown interaction")
        if kind not in self._callback_types():
            self._discord.refuse("callback_type", f"type {kind} for {self!r}")
        if kind == REPLY:
            self.message = self._post(payload, uploads)
        elif kind == THINKING:
            self.message = Message(self.channel, {}, {}, self._reader(payload), loading=True)
        elif kind == UPDATE:
            self.edit(self.source, payload, uploads)
        else:
            self._discord.judge(limits.callback_problems(body))
        if kind in (DEFER, UPDATE):
            self.message = self.source
        self.choices = payload.get("choices") if kind == CHOICES else None
        self.modal = payload if kind == MODAL else None
        self.response, self.delay = kind, delay
        self._acknowledged.set()

    def require_token(self):
        if self.response is None:
            if self.elapsed <= self._discord.answer_within:
                self._blame("unacknowledged_token", "used before the callback")
            raise ApiError(404, 10015, "Unknown Webhook")
        if self.elapsed > TOKEN_LIFE:
            raise ApiError(401, 50027, "Invalid Webhook Token")

    def follow_up(self, payload, uploads):
        if self.response == THINKING and self.message.now.loading:
            self.edit(self.message, payload, uploads)  # Whatever its own ephemeral flag says.
            return self.message
        if self.channel.tokens_only and len(self.followups) >= GUEST_FOLLOWUPS:
            raise ApiError(400, 40094, "This interaction has hit the maximum number of follow ups")
        self.followups.append(self._post(payload, uploads))
        return self.followups[-1]

    def edit(self, message, payload, uploads):
        self._check(payload, uploads, message)
        message.edit(payload, uploads)

    def _post(self, payload, uploads):
        self._check(payload, uploads)
        return Message(self.channel, payload, uploads, self._reader(payload))

    def _check(self, payload, uploads, message=None):
        if self.channel.deleted:
            raise ApiError(404, 10003, "Unknown Channel")
        # The documentation leaves open whether responses need this, so assume that they do.
        if uploads and not self.channel.permissions & ATTACH_FILES:
            if not self.app_permissions & ATTACH_FILES:
                self._blame("app_permissions", "a file, though it was told that it may send none")
            raise ApiError(403, 50013, "Missing Permissions")
        self._discord.check_message(payload, uploads, message)

    def _reader(self, payload):
        guild = self.channel.guild
        forced = guild and not (guild.installed or guild.external_apps)
        return self.user if forced or payload.get("flags", 0) & EPHEMERAL else None

    def _callback_types(self):
        if self.kind == AUTOCOMPLETE:
            return {CHOICES}
        modal = () if self.kind == MODAL_SUBMIT else (MODAL,)
        return {REPLY, THINKING, *modal, *((DEFER, UPDATE) if self.source else ())}

    def _blame(self, rule, detail):
        if not self.faulted:
            self._discord.violations.append(limits.Problem(rule, f"{self!r}: {detail}"))
