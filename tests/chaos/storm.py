"""Runs the bot and its players, and does the damage."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random

from bot.engine.solvers import Solvers
from tests.chaos.audit import Evidence, Shown
from tests.chaos.crowds import CrowdTable, gather_votes
from tests.chaos.pings import read_ping, timed_moves
from tests.chaos.tables import Notes, Table
from tests.loopback import BotProcess, Discord
from tests.loopback.interactions import ANSWER_WITHIN
from tests.process.boards import buttons, match_id, moves, roll
from tests.process.store import sql

_LIMITS = ("OPEN_CHALLENGES", "LIVE_MATCHES", "COMMANDS_PER_MINUTE", "RATED_PER_DAY")
_GUILDS, _PEOPLE, _TABLES = 2, 6, 12
_STUCK_AFTER = 120
"""Seconds without progress."""


class Storm:
    def __init__(self, discord, folder, seed, database):
        self.discord, self.rng = discord, Random(seed)
        environment = {f"NTTBOT_LIMITS__{name}": "100000" for name in _LIMITS}
        self.bot = BotProcess(discord, folder, database=database, environment=environment)
        self.notes = Notes(self.bot.database)
        self.people = [discord.add_user(f"player{number}") for number in range(_PEOPLE)]
        self.guilds = [discord.add_guild() for _ in range(_GUILDS)]
        self.damage = Counter()
        self.outages = []
        self.votes_cast = set()
        self._up = asyncio.Event()

    async def rage(self, kills, wanted, progress):
        tables = [self._table(self.guilds[number % _GUILDS]) for number in range(_TABLES)]
        tables += [self._crowd(guild.add_channel()) for guild in self.guilds]
        await self._start()
        self._inject_faults()
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._play(table)) for table in tables]
            for left in range(kills, 0, -1):
                share = max(wanted - self.notes.moves_seen, 0) / (left + 1)
                await self._live_once(share, drop=left % 2 == 0)
                progress(self.damage["kills"], self.notes.moves_seen)
            await self._until_moves(wanted)
            for task in playing:
                task.cancel()
        self.discord.faults.clear()

    async def finish_everything(self):
        """Also the matches whose board nobody ever saw. One that sticks is left for the audit."""
        began = time.monotonic()
        await self.bot.stop()  # A request that is still on its way could start another match.
        await self._start()
        self.outages.append((began, time.monotonic()))
        room = asyncio.Semaphore(_TABLES)
        query = "SELECT * FROM matches WHERE status IN ('pending', 'live')"
        rows = await sql(self.bot.database, query)
        await asyncio.gather(*(self._finish(row, room) for row in rows))
        await asyncio.gather(*(sent.answered() for sent in self.discord.interactions[-200:]))

    async def evidence(self):
        discord, database = self.discord, self.bot.database
        versions = [version for m in discord.messages.values() for version in m.versions]
        redrawn = {
            later
            for earlier, later in pairwise(versions)
            if later.components is earlier.components and later.enabled and match_id(later)
        }
        return Evidence(
            matches={row["id"]: row for row in await sql(database, "SELECT * FROM matches")},
            ratings=await sql(database, "SELECT * FROM standings WHERE board = 'ratings'"),
            shown={
                Shown(match_id(version), buttons(version)[-1].version, moves(version) or ())
                for version in versions
                if match_id(version) and version.enabled and version not in redrawn
            },
            redrawn={(match_id(version), moves(version) or ()) for version in redrawn},
            rolls={
                (match_id(v), len(moves(v)), roll(v))
                for v in versions
                if roll(v) and moves(v) is not None
            },
            asked={key: len(requests) for key, requests in self.notes.asked.items()},
            undos=self.notes.undos,
            votes=await gather_votes(database, self.votes_cast, versions),
            pings=[read_ping(target, message) for target, message in discord.pings],
            timed_moves=timed_moves(versions),
            unanswered=[i for i in discord.interactions if not (i.response or self._excused(i))],
            violations=discord.violations,
            log=self.bot.log,
        )

    def _excused(self, interaction):
        sent = interaction.sent_at
        in_outage = any(began - ANSWER_WITHIN < sent < ended for began, ended in self.outages)
        return interaction.faulted or in_outage

    def _table(self, guild):
        return Table(guild.add_channel(), self.people, self.notes, Random(self.rng.random()))

    def _crowd(self, channel):
        rng = Random(self.rng.random())
        return CrowdTable(channel, self.people, self.bot.database, self.votes_cast, rng)

    def _inject_faults(self):
        add = self.discord.faults.add
        add(429, chance=0.015)
        for status in (500, 503):
            add(status, chance=0.004)
            add(status, chance=0.004, after=True)
        add(403, chance=0.008)
        add(404, chance=0.004)
        add(404, 10062, chance=0.004, routes={"callback"})
        add(404, 10015, chance=0.01, routes={"followup", "token_edit"})

    async def _play(self, table):
        while True:
            await self._up.wait()
            await table.step()

    async def _live_once(self, share, drop):
        """From one kill to the next."""
        rng, seen = self.rng, self.notes.moves_seen
        first, second = sorted(seen + rng.uniform(0.2, 1.4) * share for _ in range(2))
        if drop:
            await self._until_moves(first)
            await self._drop_gateway(resumable=rng.random() < 0.9)
        await self._until_moves(second)
        await asyncio.sleep(rng.uniform(0, 0.05))
        began = time.monotonic()
        await self._kill("kills")
        if rng.random() < 0.05:
            await self.bot.launch()
            await asyncio.sleep(rng.uniform(0, 2))
            await self._kill("further kills while starting")
        await self._start()
        self.outages.append((began, time.monotonic()))

    async def _kill(self, kind):
        if not self.bot.running:
            raise RuntimeError(f"The bot exited by itself:\n{self.bot.log[-4000:]}")
        self._up.clear()
        await self.bot.kill()
        self.damage[kind] += 1

    async def _start(self):
        self.discord.gateway.identifies = 0  # A long run would use up the day's logins.
        await self.bot.start(_STUCK_AFTER)
        self._up.set()

    async def _drop_gateway(self, resumable):
        began = time.monotonic()
        self.discord.gateway.drop(resumable=resumable)
        self.damage["gateway drops"] += 1
        await self.discord.until(lambda: self.discord.gateway.connected, _STUCK_AFTER)
        self.outages.append((began, time.monotonic()))

    async def _until_moves(self, count):
        while (seen := self.notes.moves_seen) < count:
            await self.discord.until(lambda seen=seen: self.notes.moves_seen > seen, _STUCK_AFTER)

    async def _finish(self, row, room):
        if row["kind"] == "crowd":
            crowd = self._crowd(self.discord.channels[row["channel_id"]])
            with suppress(TimeoutError):
                await asyncio.wait_for(crowd.finish(row), _STUCK_AFTER)
            return
        table = self._table(next(guild for guild in self.guilds if guild.id == row["guild_id"]))
        table.unruly = False
        host = self.discord.users[row["second_id" if row["host"] else "first_id"]]
        async with room:
            with suppress(TimeoutError):
                async with asyncio.timeout(_STUCK_AFTER):
                    sent = host.slash(table.channel, f"{row['game']} board", match=row["id"])
                    await sent.answered()
                    await self.discord.until(lambda: table.board, _STUCK_AFTER)
                    while await table.step():
                        pass


async def run(folder, seed, kills, wanted, database=None, progress=lambda kills, moves: None):
    """The evidence, and figures that say what was done."""
    # Fills numba's cache, which a bot that is killed so often never would.
    await asyncio.to_thread(Solvers().warm_up)
    async with Discord(seed=seed, keep_files=False) as discord:
        storm = Storm(discord, folder, seed, database)
        try:
            await storm.rage(kills, wanted, progress)
            await storm.finish_everything()
        finally:
            await storm.bot.kill()
        evidence = await storm.evidence()
    rows = evidence.matches.values()
    return evidence, {
        "damage": storm.damage,
        "injected HTTP statuses": discord.faults.injected,
        "players' deeds": storm.notes.deeds,
        "matches": Counter(row["game"] for row in rows),
        "endings": Counter(row["reason"] for row in rows),
        "totals": {
            "matches": len(rows),
            "second legs": sum(row["leg"] == 2 for row in rows),
            "second legs that the bot announced by itself": sum(
                row["leg"] == 2 and bool(row["announced"]) for row in rows
            ),
            "rolls shown": len(evidence.rolls),
            "rated results": sum(row["first_after"] is not None for row in rows),
            "moves stored": sum(len(row["moves"].split()) for row in rows),
            "boards shown": len(evidence.shown),
            "votes stored": len(evidence.votes.stored),
            "pings": len(evidence.pings),
            "interactions": len(discord.interactions),
            "answered": sum(sent.response is not None for sent in discord.interactions),
        },
    }
