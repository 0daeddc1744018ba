"""Outages of one server, late requests, a wall clock set back, and health."""

import asyncio
from datetime import timedelta

import pytest

from bot.features.matches.clocks import service as module
from bot.features.matches.clocks.rules import Clock
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.clocks.shards import ShardClocks
from bot.games.outcome import Reason
from db.failure import StorageFailed
from tests.features.club import GUILD, ONLY_SHARD, caller, open_club


async def under_way(club, guild_id=GUILD):
    await club.services[ClockService].beat(ONLY_SHARD)
    match = await club.start(caller(1, guild_id), caller(2, guild_id), clock=Clock.ONE_MINUTE)
    return await club.play(match, "a:1", "b:1")


async def pass_time(club, seconds, unavailable=()):
    for _ in range(seconds // 10):
        club.clock.advance(seconds=10)
        await club.services[ClockService].beat(ONLY_SHARD, unavailable)


async def gained(club, match):
    return round(((await club.reload(match)).deadline - match.deadline).total_seconds())


async def test_a_server_gains_the_time_of_its_outage_and_no_other_does(club):
    clocks = club.services[ClockService]
    match, elsewhere = await under_way(club), await under_way(club, GUILD + 1)
    await pass_time(club, 120, {GUILD})
    assert await clocks.overdue(ONLY_SHARD) == [elsewhere.id]
    assert (await club.run_out(match)).outcome is None
    await pass_time(club, 30)
    assert [await gained(club, match), await gained(club, elsewhere)] == [120 + 10 + 15, 0]


async def test_an_outage_between_two_heartbeats_counts(club):
    match = await under_way(club)
    club.services[ClockService].guild_went_down(ONLY_SHARD, GUILD)
    await pass_time(club, 30)
    assert await gained(club, match) == 10 + 15


async def test_a_restart_during_a_servers_outage_forgets_none_of_it(database_url, solvers):
    async with open_club(database_url, solvers) as club:
        match = await under_way(club)
        await pass_time(club, 120, {GUILD})
    async with open_club(database_url, solvers, club.clock) as club:
        await pass_time(club, 10)
        assert await gained(club, match) == 120 + 10 + 15


async def test_a_request_after_the_deadline_is_late_before_any_sweep(club):
    match = await under_way(club)
    await pass_time(club, 60)
    has_run_out = club.services[ShardClocks].has_run_out
    assert has_run_out(match, match.deadline)
    assert not has_run_out(match, match.deadline - timedelta(microseconds=1))


@pytest.mark.parametrize("outage", ["shard", "server", "database", "suspended machine"])
async def test_no_request_is_late_while_time_is_owed(club, outage):
    clocks, match = club.services[ClockService], await under_way(club)
    await pass_time(club, 60)
    {
        "shard": lambda: clocks.went_down(ONLY_SHARD),
        "server": lambda: clocks.guild_went_down(ONLY_SHARD, GUILD),
        "database": clocks.interrupted,
        "suspended machine": lambda: club.clock.advance(hours=1),
    }[outage]()
    assert not club.services[ShardClocks].has_run_out(match, club.clock())


async def test_a_wall_clock_set_back_neither_stretches_nor_cuts_a_turn(club):
    earlier = await under_way(club)
    club.clock.advance(hours=-1)
    later = await club.start(caller(3), caller(4), clock=Clock.ONE_MINUTE)
    later = await club.play(later, "a:1", "b:1")
    await pass_time(club, 50)
    assert await club.services[ClockService].overdue(ONLY_SHARD) == []
    await pass_time(club, 40)
    assert await club.services[ClockService].overdue(ONLY_SHARD) == [earlier.id, later.id]
    assert (await club.run_out(earlier)).outcome.reason is Reason.TIMED_OUT


@pytest.fixture
def uptime(monkeypatch):
    seconds = [1000]
    monkeypatch.setattr(module, "monotonic", lambda: seconds[0])
    return seconds


async def test_a_shard_is_not_up_once_its_heartbeats_stop(club, uptime):
    clocks = club.services[ClockService]
    await clocks.beat(ONLY_SHARD)
    assert clocks.is_up(ONLY_SHARD)
    uptime[0] += 21
    assert not clocks.is_up(ONLY_SHARD)
    await clocks.beat(ONLY_SHARD)
    assert clocks.is_up(ONLY_SHARD)


@pytest.mark.parametrize("fault", ["hangs", "fails"])
async def test_a_shard_is_not_up_while_its_sweeps_get_no_answer(club, uptime, monkeypatch, fault):
    async def read(job):
        if fault == "hangs":
            await asyncio.Event().wait()
        raise StorageFailed

    clocks = club.services[ClockService]
    with monkeypatch.context() as patch:
        patch.setattr(club.services.database, "read", read)
        sweep = asyncio.create_task(clocks.overdue(ONLY_SHARD))
        await asyncio.sleep(0)
    uptime[0] += 21
    await clocks.beat(ONLY_SHARD)
    assert not clocks.is_up(ONLY_SHARD)
    sweep.cancel()
    await asyncio.gather(sweep, return_exceptions=True)
    await clocks.overdue(ONLY_SHARD)
    assert clocks.is_up(ONLY_SHARD)
