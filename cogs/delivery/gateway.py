"""Every use of discord.py's private parts. Its test fails if they change."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.http import Ratelimit
from discord.webhook.async_ import AsyncDeferredLock

Hearing = Callable[[discord.Client, int], Awaitable[bool]]

_FRESH = 1.0
_ANSWER_WITHIN = 4.0
_POLL = 0.05


async def is_heard(client: discord.Client, shard_id: int) -> bool:
    """Whether Discord can reach the shard right now.

    discord.py takes a minute to give up on a connection that has gone silent, which is as long as
    the shortest clock. So a quiet one is sent an extra heartbeat, which Discord must acknowledge.
    """
    assert isinstance(client, discord.AutoShardedClient)
    shard: Any = client.get_shard(shard_id)
    if shard is None:  # It has only begun to connect.
        return False
    socket, asked = shard._parent.ws, time.perf_counter()
    pulse = socket._keep_alive
    if pulse is None:
        return False
    if asked - pulse._last_recv < _FRESH:
        return True
    try:
        async with asyncio.timeout(_ANSWER_WITHIN):
            await socket.send_as_json(pulse.beat())
            while pulse._last_recv < asked:  # noqa: ASYNC110 (there is no event to wait for)
                await asyncio.sleep(_POLL)
    except (OSError, discord.ConnectionClosed):
        return False
    return True


def lift_global_limit(client: discord.Client) -> None:
    """A request that is cancelled while it sits out the global rate limit blocks all others."""
    if gate := getattr(client.http, "_global_over", None):
        gate.set()


# When an answer empties its rate-limit bucket, discord.py holds that answer back until the bucket
# has refilled, so a timeout would report a request as failed that succeeded. With these two, the
# answer comes at once and only the next request waits.

_leave_bucket = Ratelimit.__aexit__
_refilling: set[asyncio.Task[None]] = set()


async def _leave_bucket_at_once(bucket: Ratelimit, *error: Any) -> None:
    task = asyncio.create_task(_leave_bucket(bucket, *error))
    _refilling.add(task)
    task.add_done_callback(_refilling.discard)


async def _leave_webhook_at_once(held: AsyncDeferredLock, *error: Any) -> None:
    if held.delta:
        asyncio.get_running_loop().call_later(held.delta, held.lock.release)
    else:
        held.lock.release()


Ratelimit.__aexit__ = _leave_bucket_at_once  # type: ignore[method-assign, assignment]
AsyncDeferredLock.__aexit__ = _leave_webhook_at_once  # type: ignore[method-assign, assignment]
