"""Faults that the real process shows only as slowness, tested on the boundary alone."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import discord
import pytest

from bot.features.people.preferences import Preferences
from bot.features.people.service import PreferenceService
from bot.features.servers.service import GuildService
from bot.features.servers.settings import GuildSettings
from cogs.delivery.background import Background
from cogs.delivery.boundary import BURST, BURST_BEHIND_A_QUEUE, Boundary
from tests.clock import FakeClock

NOW = FakeClock()()


def expired_tap(number):
    return MagicMock(id=number, created_at=NOW, response=MagicMock(defer=refuse_as_expired))


async def refuse_as_expired(**how):
    await asyncio.sleep(0)
    raise discord.NotFound(SimpleNamespace(status=404, reason=""), {"code": 10062})


def mock_services(**real):
    """As much as the boundary asks for."""
    known = {
        GuildService: AsyncMock(**{"settings_in.return_value": GuildSettings()}),
        PreferenceService: AsyncMock(remembered=MagicMock(), **{"of.return_value": Preferences()}),
    }
    services = MagicMock(now=lambda: NOW, **real)
    services.__getitem__.side_effect = lambda kind: known.setdefault(kind, MagicMock())
    return services


@pytest.fixture
def boundary():
    services = mock_services()
    return Boundary(services, Background(services.metrics))


async def test_expired_taps_do_not_keep_the_boundary_in_its_slow_gear(boundary):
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


@pytest.mark.parametrize(("in_hand", "passed_for"), [(BURST_BEHIND_A_QUEUE + 1, 3600), (0, 0)])
async def test_a_newcomer_queues_under_pressure_or_behind_a_long_wait(
    boundary, monkeypatch, in_hand, passed_for
):
    monkeypatch.setattr("cogs.delivery.boundary.PASSED_FOR", passed_for)
    monkeypatch.setattr("cogs.delivery.boundary.ACKNOWLEDGE_AFTER", 3600)
    served, finish = asyncio.Queue(), asyncio.Event()

    async def handler(reply):
        served.put_nowait(reply.interaction.id)
        await finish.wait()

    def serve(number):
        return asyncio.create_task(boundary.serve(expired_tap(number), handler, None, False))

    serving = [serve(number) for number in range(BURST + 4)]
    order = [await served.get() for _ in range(BURST + 1)]
    for task in (finished := serving[in_hand:BURST]):
        task.cancel()
    await asyncio.wait(finished)
    serving.append(serve(BURST + 4))
    order += [await served.get() for _ in range(4)]
    finish.set()
    await asyncio.wait(serving)
    assert order == list(range(BURST + 5))


async def test_the_queue_moves_as_fast_as_the_event_loop_does(boundary, monkeypatch):
    """A pause for each would cap its pace, and at a higher rate it would never empty."""
    loop, served, finish = asyncio.get_running_loop(), [], asyncio.Event()
    monkeypatch.setattr("cogs.delivery.boundary.BURST", 0)
    monkeypatch.setattr(loop, "time", MagicMock(return_value=loop.time()))

    async def handler(reply):
        served.append(reply.interaction.id)
        await finish.wait()

    serving = asyncio.gather(
        *(boundary.serve(expired_tap(number), handler, None, False) for number in range(10))
    )
    for _ in range(100):
        await asyncio.sleep(0)
    while_time_stood_still = list(served)
    monkeypatch.undo()
    finish.set()
    await serving
    assert while_time_stood_still == list(range(10))
