"""Does what no interaction asks for: deadlines, reminders, interrupted turns and daily puzzles.

A process sweeps only the servers of its own connected shards, so each task has one owner, and no
clock runs out while its players cannot reach the bot. A server that is unavailable is left alone.
"""

import asyncio
from collections.abc import Callable, Coroutine
from datetime import date
from typing import Any

import discord
from discord.ext import commands

from bot.domain.guild import Shard
from bot.games import GAMES
from cogs.desk import Desk, DeskCog
from cogs.gateway import SteadyLoop, is_heard
from cogs.screens.challenge import reminder_screen
from cogs.screens.puzzles import daily_post_screen

INTERVAL = 5
"""Seconds."""
_MATCHES_A_SWEEP = 200
_MATCHES_AT_ONCE = 10
_POSTS_A_SWEEP = 100
"""For all shards together, which share Discord's global limit of 50 requests a second."""


class Sweeper(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._connected: set[Shard] = set()
        self._running: dict[tuple[str, Shard], asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(_MATCHES_AT_ONCE)
        self._ticks = SteadyLoop(self._tick, INTERVAL)

    async def cog_load(self) -> None:
        self._ticks.start()

    async def cog_unload(self) -> None:
        self._ticks.cancel()

    def _shard(self, shard_id: int) -> Shard:
        return Shard(shard_id, self.desk.client.shard_count or 1)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def connected(self, shard_id: int) -> None:
        self._connected.add(self._shard(shard_id))
        self.sweep()

    @commands.Cog.listener("on_shard_disconnect")
    async def disconnected(self, shard_id: int) -> None:
        self._connected.discard(self._shard(shard_id))
        self.desk.services.clocks.went_down(self._shard(shard_id))

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        present = {guild.id for guild in self.desk.client.guilds if guild.shard_id == shard_id}
        reconcile = self.desk.services.guilds.reconcile(self._shard(shard_id), present)
        self.desk.background.start(reconcile, "Listing the servers")
        self.sweep()

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.desk.services.clocks.guild_went_down(self._shard(guild.shard_id), guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.desk.background.start(self.desk.services.guilds.joined(guild.id), "Joining a server")

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.desk.background.start(self.desk.services.guilds.left(guild.id), "Leaving a server")

    async def _tick(self) -> None:
        self.sweep()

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
            self._running[chore, shard] = self.desk.background.start(work(shard), subject)

    async def _beat(self, shard: Shard) -> None:
        if not await is_heard(self.desk.client, shard.id) or shard not in self._connected:
            self.desk.services.clocks.went_down(shard)
            return
        await self.desk.services.clocks.beat(shard, self._unavailable(shard))
        self._start("The deadlines", self._tend_matches, shard)
        self._start("The daily puzzles", self._post_puzzles, shard)
        self._start("The purge", self.desk.services.guilds.purge, shard)
        if self.desk.services.metrics.wanted:
            self._start("The count", self._count, shard)

    def _unavailable(self, shard: Shard) -> set[int]:
        """The servers in an outage, and those that have not loaded since the shard connected."""
        return {g.id for g in self.desk.client.guilds if g.unavailable and g.shard_id == shard.id}

    async def _count(self, shard: Shard) -> None:
        live = await self.desk.services.clocks.count_live(shard)
        self.desk.services.metrics.live_matches.labels(shard.id).set(live)

    async def _tend_matches(self, shard: Shard) -> None:
        for match_id in await self.desk.services.clocks.due(shard, _MATCHES_A_SWEEP):
            await self._slots.acquire()
            task = self.desk.background.start(self._tend(match_id, shard), f"Match {match_id}")
            task.add_done_callback(lambda _: self._slots.release())

    async def _tend(self, match_id: int, shard: Shard) -> None:
        desk = self.desk
        lock = desk.boards.lock(match_id)
        # Someone is changing it, or may be about to; the next sweep sees what came of that.
        if lock.locked() or desk.boundary.backlogged:
            return
        async with lock:
            tended = await desk.services.clocks.tend(match_id, shard)
            if not tended:
                return
            match = tended.match
            await desk.boards.redraw(match, in_doubt=True)
            if not (tended.remind and desk.channels.is_member(match.guild_id)):
                return
            if (await desk.services.guilds.settings(match.guild_id)).reminders:
                await desk.channels.send(match.channel_id, reminder_screen(match))

    async def _post_puzzles(self, shard: Shard) -> None:
        services = self.desk.services
        day = services.puzzles.today
        share = max(1, _POSTS_A_SWEEP // shard.count)
        owed = await services.guilds.owed_puzzles(shard, day, share, self._unavailable(shard))
        for guild_id in owed:
            await self.desk.background.start(
                self._post(guild_id, day), f"The daily puzzles of server {guild_id}"
            )

    async def _post(self, guild_id: int, day: date) -> None:
        services = self.desk.services
        puzzles = {game: await services.puzzles.of_the_day(game, day) for game in GAMES}
        channel_id = (await services.guilds.settings(guild_id)).puzzle_channel_id
        if channel_id is None:
            return
        channels = self.desk.channels
        look = await channels.look(guild_id, channel_id)
        screen = await asyncio.to_thread(daily_post_screen, day, puzzles, look)
        if channels.is_unavailable(guild_id):
            return
        if await services.guilds.claim_puzzles(guild_id, day) and channels.is_member(guild_id):
            await channels.send(channel_id, screen)
