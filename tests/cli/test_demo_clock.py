"""The demo's own coroutine, with a wall clock that the test can put forward."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from bot.cli import demo, demo_simulator
from bot.engine.solvers import Solvers


@pytest.fixture
async def running(monkeypatch):
    started, follow = asyncio.Future(), demo_simulator.follow_real_time
    clock = SimpleNamespace(ahead=0, running=asyncio.Event())
    clock.time = lambda: time.time() + clock.ahead

    async def watched(env, preview):
        await preview.viewers[0].slash(preview.channel, "nim open", clock="5 minutes")
        started.set_result((env, preview, clock))
        await clock.running.wait()
        await follow(env, preview)

    monkeypatch.setattr(demo_simulator, "follow_real_time", watched)
    monkeypatch.setattr(demo_simulator, "time", clock)
    monkeypatch.setattr(demo_simulator, "_TICK", 0.01)
    monkeypatch.setattr(Solvers, "warm_up", lambda self: None)
    serving = asyncio.create_task(demo._serve(None, open_browser=False))
    await asyncio.wait([started, serving], return_when=asyncio.FIRST_COMPLETED)
    if serving.done():
        serving.result()
    yield started.result()
    serving.cancel()
    await asyncio.gather(serving, return_exceptions=True)


async def test_the_demo_starts_today_and_its_page_shows_a_challenge_expire(running):
    env, preview, clock = running
    assert abs((began := env.now().timestamp()) - time.time()) < 600
    clock.ahead = 610
    clock.running.set()
    async with asyncio.timeout(90):
        # What an open page would fetch. Asking for a snapshot would refresh it.
        while "expired" not in str(preview._python.snapshot["messages"]):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert env.now().timestamp() >= began + 590
    assert env.errors == []


async def test_a_tournament_is_played_in_the_one_channel_that_the_page_shows(running):
    env, preview, _ = running
    channel, players = preview.channel, preview.viewers
    await players[0].slash(channel, "tournament create", game="nim", format="knockout")
    card = channel.history()[-1]
    for player in players:
        await player.click(card, label="Join")
    await players[0].click(card, label="Start")
    await env.advance_time(10)
    assert not [each for each in env.backend.channels.values() if each.is_thread]
    assert "to move" in channel.history()[-1].embeds[0].description
