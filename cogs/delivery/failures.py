"""The ways in which a call to Discord fails."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from cogs.delivery.gateway import lift_global_limit

PATIENCE = 10.0
"""Seconds for a Discord call with its retries. Its match is locked meanwhile."""
_THREAD_ARCHIVED = 50083
_TOO_MANY_OLD_EDITS = 30046
_DEAD_TOKEN = (10062, 10015, 50027)
_GONE = (10008, 10003)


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
    def gone(self) -> bool:
        """Whether the message or its channel has been deleted."""
        return self.code in _GONE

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
