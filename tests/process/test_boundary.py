"""A fault that the real process shows only as slowness, so it is tested on the boundary alone."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import discord

from bot.domain.guild import GuildSettings
from cogs.delivery.background import Background
from cogs.delivery.boundary import BURST, Boundary


def expired_tap(number):
    async def refuse(**options):
        await asyncio.sleep(0)
        raise discord.NotFound(SimpleNamespace(status=404, reason=""), {"code": 10062})

    tap = MagicMock(id=number)
    tap.response.defer = refuse
    return tap


async def test_expired_taps_do_not_keep_the_boundary_in_its_slow_gear():
    services = MagicMock()
    services.guilds.settings_in = AsyncMock(return_value=GuildSettings())
    services.preferences = AsyncMock(remembered=MagicMock())
    boundary = Boundary(services, Background(services.metrics))
    served, finish = asyncio.Queue(), asyncio.Event()

    async def handler(reply):
        served.put_nowait(reply)
        await finish.wait()

    taps = [expired_tap(number) for number in range(2 * BURST + 2)]
    serving = asyncio.gather(*(boundary.serve(tap, handler, None, counted=False) for tap in taps))
    for _ in taps:
        await asyncio.wait_for(served.get(), 60)
    backlogged = boundary.backlogged
    finish.set()
    await serving
    assert not backlogged
