"""The bot's pulse: heartbeats, deadlines, and waking the outbox's worker.

A process sweeps only the servers of its own connected shards, so each task has one owner, and no
clock runs out while its players cannot reach the bot. A server that is unavailable is left alone.
"""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Sequence
from contextlib import nullcontext
from typing import Any

import discord
from discord.ext import commands, tasks

from bot.features.matches.clocks.service import ClockService
from bot.features.matches.clocks.shards import ShardClocks
from bot.features.servers.service import GuildService
from cogs.delivery.app import App
from cogs.delivery.gateway import Hearing
from cogs.delivery.worker import Worker
from cogs.features.matches.boards import Boards
from db.shards import Shard

INTERVAL = 5
"""Seconds."""
_TICKS_A_SWEEP = 5
_RESULTS_A_COMMIT = 100


class Sweeper(commands.Cog):
    def __init__(self, app: App, is_heard: Hearing) -> None:
        self.app = app
        self._is_heard = is_heard
        self._connected: set[Shard] = set()
        self._running: dict[tuple[str, Shard], asyncio.Task[None]] = {}
        self._worker = app[Worker]
        self._worker.reachable = self._reachable
        self._ticks = tasks.loop(seconds=INTERVAL / _TICKS_A_SWEEP)(self._tick)

    async def cog_load(self) -> None:
        self._ticks.start()

    async def cog_unload(self) -> None:
        self._ticks.cancel()

    def _shard(self, shard_id: int) -> Shard:
        return Shard(shard_id, self.app.client.shard_count or 1)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def connected(self, shard_id: int) -> None:
        self._connected.add(self._shard(shard_id))
        self.sweep()

    @commands.Cog.listener("on_shard_disconnect")
    async def disconnected(self, shard_id: int) -> None:
        self._connected.discard(self._shard(shard_id))
        self.app[ClockService].went_down(self._shard(shard_id))

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        present = {guild.id for guild in self.app.client.guilds if guild.shard_id == shard_id}
        reconcile = self.app[GuildService].reconcile(self._shard(shard_id), present)
        self.app.background.start(reconcile, "Listing the servers")
        self.sweep()

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.app[ClockService].guild_went_down(self._shard(guild.shard_id), guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.app.background.start(self.app[GuildService].joined(guild.id), "Joining a server")

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.app.background.start(self.app[GuildService].left(guild.id), "Leaving a server")

    async def _tick(self) -> None:
        if self._ticks.current_loop % _TICKS_A_SWEEP == 1:
            self.sweep()
        else:
            self._worker.wake()
            for shard in self._reachable():
                self._start("The deadlines", self._run_out, shard)
        # The loop keeps to the wall clock, so it would stop for as long as that is set back.
        now = discord.utils.utcnow()
        if abs((self._ticks.next_iteration or now) - now).total_seconds() > 2 * INTERVAL:
            self._ticks.restart()

    def sweep(self) -> None:
        for shard in self._connected:
            self._start("The heartbeat", self._beat, shard)

    def _start(
        self, chore: str, work: Callable[[Shard], Coroutine[Any, Any, None]], shard: Shard
    ) -> None:
        """Chores run side by side, so a slow one delays neither the heartbeat nor the others."""
        running = self._running.get((chore, shard))
        if running is None or running.done():
            subject = f"{chore} of shard {shard.id}"
            self._running[chore, shard] = self.app.background.start(work(shard), subject)

    async def _can_be_reached(self, shard: Shard) -> bool:
        """If not, its clocks stop."""
        heard = await self._is_heard(self.app.client, shard.id) and shard in self._connected
        if not heard:
            self.app[ClockService].went_down(shard)
        return heard

    async def _beat(self, shard: Shard) -> None:
        if not await self._can_be_reached(shard):
            return
        await self.app[ClockService].beat(shard, self._unavailable(shard))
        self._worker.wake()
        self._start("The deadlines", self._run_out, shard)
        self._start("The purge", self.app[GuildService].purge, shard)
        if self.app.services.metrics.wanted:
            self._start("The count", self._count, shard)

    def _reachable(self) -> dict[Shard, Collection[int]]:
        now, clocks = self.app.services.now(), self.app[ShardClocks].of
        running = (shard for shard in self._connected if clocks[shard].run_at(now))
        return {
            shard: self._unavailable(shard) | clocks[shard].stopped_servers for shard in running
        }

    def _unavailable(self, shard: Shard) -> set[int]:
        """The servers in an outage, and those that have not loaded since the shard connected."""
        return {g.id for g in self.app.client.guilds if g.unavailable and g.shard_id == shard.id}

    async def _count(self, shard: Shard) -> None:
        live = await self.app[ClockService].count_live(shard)
        self.app.services.metrics.live_matches.labels(shard.id).set(live)
        depth, oldest = await self.app.services.outbox.backlog(shard)
        self.app.services.metrics.outbox_depth.labels(shard.id).set(depth)
        self.app.services.metrics.outbox_oldest.labels(shard.id).set(oldest.total_seconds())

    async def _run_out(self, shard: Shard) -> None:
        """Stores results without waiting for Discord, whose boards the outbox then shows."""
        overdue = await self.app[ClockService].overdue(shard)
        if overdue and not await self._can_be_reached(shard):
            return
        with self._worker.held() if len(overdue) > _RESULTS_A_COMMIT else nullcontext():
            await self._store_results(overdue, shard)

    async def _store_results(self, overdue: Sequence[int], shard: Shard) -> None:
        for start in range(0, len(overdue), _RESULTS_A_COMMIT):
            # A move that came in time may be among the queueing taps, or in hand.
            if self.app.boundary.backlogged:
                return
            some, lock = overdue[start : start + _RESULTS_A_COMMIT], self.app[Boards].lock
            work = self.app[ClockService].run_out([n for n in some if not lock(n).locked()], shard)
            await self.app.background.start(work, f"The results from match {some[0]} on")
