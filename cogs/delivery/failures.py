"""The ways in which a call to Discord fails."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from textwrap import shorten

import aiohttp
import discord

from cogs.delivery.gateway import lift_global_limit

PATIENCE = 10.0
"""Seconds for a Discord call with its retries. Its match is locked meanwhile."""
LONGEST_RATE_LIMIT = 30.0
"""Seconds. A longer one fails a call at once. discord.py allows no lower figure."""
_THREAD_ARCHIVED = 50083
_TOO_MANY_OLD_EDITS = 30046
_DEAD_TOKEN = (10062, 10015, 50027)
_GONE = (10008, 10003)
_DMS_CLOSED = (50007, 50278)
_INVALID = (50035, 50006)


class Undelivered(Exception):
    """Discord did not take a message."""

    def __init__(
        self, status: int = 0, code: int = 0, reason: str = "", retry_after: float = 0
    ) -> None:
        """``retry_after`` is the seconds that are left of a long rate limit."""
        summary = f"HTTP {status}, code {code}" if status else "no answer"
        reason = shorten(reason, 500).rstrip(".")  # It may be a whole web page.
        super().__init__(f"{summary}: {reason}" if reason else summary)
        self.status, self.code, self.retry_after = status, code, retry_after

    @classmethod
    def of(cls, error: Exception) -> "Undelivered":
        """With Discord's own message. That of a broken connection could quote a token."""
        if isinstance(error, discord.HTTPException):
            return cls(error.status, error.code, error.text)
        if isinstance(error, discord.RateLimited):
            return cls(429, reason=str(error), retry_after=error.retry_after)
        return cls(reason=type(error).__name__)

    @property
    def passing(self) -> bool:
        """Whether the same request might work later."""
        return self.status in (0, 429) or self.status >= 500 or self.code == _TOO_MANY_OLD_EDITS

    @property
    def dead_token(self) -> bool:
        return self.code in _DEAD_TOKEN

    @property
    def gone(self) -> bool:
        """Whether the message or its channel has been deleted."""
        return self.code in _GONE

    @property
    def dms_closed(self) -> bool:
        """Whether the person takes no DMs from the bot. Other refusals are not their doing."""
        return self.code in _DMS_CLOSED

    @property
    def archived(self) -> bool:
        return self.code == _THREAD_ARCHIVED


class NotAllowed(Undelivered):
    """The request was not sent, because Discord would refuse it and count that towards a ban."""

    def __init__(self, missing: list[str]) -> None:
        super().__init__(403)
        self.args = (f"the bot lacks {', '.join(missing)}",)


@asynccontextmanager
async def delivery(
    client: discord.Client | None = None, may_be_invalid: bool = False
) -> AsyncIterator[None]:
    """Turns every failure of a Discord call into ``Undelivered``, except those that are bugs.

    ``client`` is for a call with the bot's own token, which has a global rate limit. An invalid
    request is a bug, unless it ``may_be_invalid`` by rules that Discord does not publish.
    """
    try:
        async with asyncio.timeout(PATIENCE):
            yield
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        failure = Undelivered.of(error)
        if failure.code in _INVALID and not may_be_invalid:
            raise
        if client and isinstance(error, TimeoutError):
            lift_global_limit(client)
        raise failure from error
