"""cogs/delivery/gateway.py uses private parts of discord.py. These fail when one moves."""

import ast
import asyncio
import inspect
from pathlib import Path

import discord
import pytest
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import HTTPClient, Ratelimit
from discord.webhook.async_ import AsyncDeferredLock, AsyncWebhookAdapter

from cogs.delivery import gateway

ROOT = Path(gateway.__file__).parents[2]
RELIED_ON = [
    (discord.ShardInfo.__init__, "self._parent: Shard = parent"),
    (discord.shard.Shard.__init__, "self.ws: DiscordWebSocket = ws"),
    (DiscordWebSocket.received_message, "self._keep_alive = KeepAliveHandler("),
    (DiscordWebSocket.received_message, "self._keep_alive.tick()"),
    (KeepAliveHandler.tick, "self._last_recv = time.perf_counter()"),
    (KeepAliveHandler, "def beat(self)"),
    (HTTPClient.request, "await self._global_over.wait()"),
    (HTTPClient.request, "async with ratelimit:"),
    (AsyncWebhookAdapter.request, "async with AsyncDeferredLock(lock) as lock:"),
    (AsyncWebhookAdapter.request, "lock.delay_by(delta)"),
]


@pytest.mark.parametrize(("owner", "code"), RELIED_ON)
def test_discord_py_still_has_the_private_part(owner, code):
    assert code in inspect.getsource(owner), "Adapt cogs/delivery/gateway.py to this discord.py."


def test_no_other_module_of_the_discord_side_reaches_into_private_parts():
    def is_foreign(node):
        private = node.attr.startswith("_") and not node.attr.endswith("__")
        private &= node.attr not in ("_asdict", "_replace")  # Those of named tuples.
        return private and ast.unparse(node.value) not in ("self", "cls")

    reaching = {
        path.relative_to(ROOT).as_posix()
        for path in [*ROOT.glob("cogs/**/*.py"), ROOT / "bot/client.py"]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and is_foreign(node)
    }
    assert reaching == {"cogs/delivery/gateway.py"}


def emptied_bucket():
    bucket = Ratelimit(None)
    bucket.reset_after = 3600
    return bucket


def emptied_webhook():
    held = AsyncDeferredLock(asyncio.Lock())
    held.delay_by(3600)
    return held


@pytest.mark.parametrize("emptied", [emptied_bucket, emptied_webhook])
async def test_only_the_next_request_waits_for_an_emptied_bucket(emptied):
    bucket = emptied()
    async with asyncio.timeout(30), bucket:
        pass
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(bucket.__aenter__(), 0.05)
