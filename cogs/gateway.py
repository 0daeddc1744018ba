"""The two things that are needed of discord.py's connections and that it keeps private."""

import asyncio
import time
from typing import Any

import discord

_FRESH = 1.0
_ANSWER_WITHIN = 4.0
_POLL = 0.05


async def is_heard(client: discord.Client, shard_id: int) -> bool:
    """Whether Discord can reach the shard right now.

    discord.py takes a minute to give up on a connection that has gone silent, which is as long as
    the shortest clock. So a quiet one is sent an extra heartbeat, which Discord must acknowledge.
    """
    shard: Any = (
        client.get_shard(shard_id) if isinstance(client, discord.AutoShardedClient) else None
    )
    if shard is None or not isinstance(shard._parent, discord.shard.Shard):
        return True  # A simulator, which has no socket.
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
