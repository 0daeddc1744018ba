"""Two people in a server of their own, and the steps that most of these tests take."""

import asyncio
import json
import re
import socket
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from tests.clock import running_clock
from tests.process.boards import match_id, moves
from tests.process.forked import ForkedBot
from tests.process.store import SECOND, sql, stored

PATIENCE = 90
"""Seconds for anything: enough for a busy machine, and unused otherwise.

An acknowledgement gets as long. The benchmarks and the chaos run hold it to Discord's 3 seconds.
"""
HOUR = 3600 * SECOND
ONE_PILE = {"rules": "game-1", "piles": "20"}
"""Nim needs no compiler, and with one pile a move is one tap."""
_STAND_INS = ("", "…", "Working on it…")
"""What a slow answer shows first."""


def now():
    return int(running_clock().timestamp() * SECOND)


async def eventually(look):
    """The first true result of ``look()``, which may be a coroutine function."""
    async with asyncio.timeout(PATIENCE):
        while True:
            result = look()
            if result := await result if asyncio.iscoroutine(result) else result:
                return result
            await asyncio.sleep(0.02)


def complaints(log):
    return re.findall(r"^.*(?:\bERROR\b|Traceback).*$", log, re.MULTILINE)


class HurriedBot(ForkedBot):
    """Runs ``hurried``, with the health endpoint on."""

    def __init__(self, discord, folder, *arguments, **options):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        options["environment"] = {
            "NTTBOT_METRICS__ENABLED": "true",
            "NTTBOT_METRICS__PORT": str(self.port),
        }
        program = ("-m", "tests.process.hurried")
        super().__init__(discord, folder, *arguments, program=program, **options)

    async def get(self, path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}{path}") as response:
            return response.status, await response.text()

    async def metric(self, name, **labels):
        _, text = await self.get("/metrics")
        samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    async def until_served(self):
        """Waits until it has no interaction in hand, which may be long after the answer showed."""

        async def served():
            return await self.metric("nttbot_queue_depth", queue="interactions") == 0

        await eventually(served)

    async def until_nothing_is_owed(self):
        """But for what is not due yet."""

        async def delivered():
            late = f"SELECT 1 FROM outbox WHERE tries > 0 OR due_at <= {await self.beat_at()}"
            return not await sql(self.database, late)

        for _ in range(2):  # What is delivered may cause more.
            began = await self.beat_at()

            async def swept(began=began):
                return await self.beat_at() != began

            await eventually(swept)
            await eventually(delivered)

    async def beat_at(self):
        """The bot's own time at its latest sweep."""
        (row,) = await sql(self.database, "SELECT max(seen_at) AS at FROM heartbeats")
        return row["at"]

    async def until_health(self, status):
        async def reached():
            return (await self.get("/health"))[0] == status

        await eventually(reached)

    @contextmanager
    def long_search(self):
        (self.folder / "hold").touch()
        try:
            yield
        finally:
            (self.folder / "hold").unlink()

    @asynccontextmanager
    async def locked_database(self):
        connection = sqlite3.connect(self.database, timeout=PATIENCE, check_same_thread=False)
        with closing(connection):
            await asyncio.to_thread(connection.execute, "BEGIN IMMEDIATE")
            yield


class Room:
    """Alice moves first."""

    def __init__(self, discord, bot, **guild):
        self.discord, self.bot = discord, bot
        self.guild = discord.add_guild(**guild)
        self.channel = self.guild.add_channel()
        self.alice, self.bob = discord.add_user("alice"), discord.add_user("bob")

    @property
    def pings(self):
        return [target for target, sent in self.discord.pings if sent.channel.guild is self.guild]

    async def answer(self, interaction):
        """The board or challenge that answers a command, even if that was deferred."""

        def found():
            messages = [interaction.message, *interaction.followups]
            return next((message for message in messages if message.now.embeds), None)

        await interaction
        return await eventually(found)

    async def told(self, interaction):
        """The words of the private answer."""

        def found():
            messages = [interaction.message, *interaction.followups]
            said = (m.now.content for m in messages if m.private_to and not m.deleted)
            return next((words for words in said if words not in _STAND_INS), None)

        await interaction
        return await eventually(found)

    def challenge(self, channel=None, **options):
        options = (options if "piles" in options else ONE_PILE | options) | {"side": "first"}
        return self.alice.slash(
            channel or self.channel, "nim challenge", opponent=self.bob, **options
        )

    async def match(self, played=0, channel=None, **options):
        board = await self.answer(self.challenge(channel, **options))
        await self.bob.click(board, "Accept")
        await self.shows(board, 0)
        for _ in range(played):
            await self.play(board)
        return board

    async def against_hard(self):
        """Inside ``long_search``: the command, and the board on which the computer is thinking."""
        options = {"difficulty": "hard", "board": "6x6", "side": "second"}
        command = self.alice.slash(self.channel, "tactix ai", **options)
        board = await self.answer(command)
        assert "is thinking" in board.now.text
        await self.until_stored(board, lambda row: row["message_id"] == board.id)
        return command, board

    async def play(self, board):
        """Whoever is to move takes one chip."""
        count = len(moves(board.now))
        await (self.alice, self.bob)[count % 2].click(board, "1")
        await self.shows(board, count + 1)

    async def shows(self, board, count):
        await board.until(lambda v: moves(v) is not None and len(moves(v)) == count, PATIENCE)

    async def offers(self, board, label):
        return await board.until(lambda v: label in [c["label"] for c in v.enabled], PATIENCE)

    async def says(self, message, words):
        await message.until(lambda version: words in version.text, PATIENCE)

    async def stored(self, board):
        return await stored(self.bot.database, _number(board))

    async def until_stored(self, board, holds):
        async def reached():
            return holds(row := await self.stored(board)) and row

        return await eventually(reached)

    async def set_deadline(self, board, at):
        change = f"UPDATE matches SET deadline = {at} WHERE id = {_number(board)}"
        await sql(self.bot.database, change)

    async def make_idle(self, board):
        """Long enough for the last warning on the default clock."""
        await self.bot.until_served()
        row = await self.stored(board)
        mover = f"'{row['id']} {len(row['moves'].split()) % 2}'"
        await sql(
            self.bot.database,
            f"UPDATE matches SET deadline = {now() + 2 * HOUR} WHERE id = {row['id']}",
            f"UPDATE outbox SET due_at = {now()}, detail = 'warning {now()}' "
            f"WHERE kind = 'notice' AND subject = {mover}",
        )

    async def sweeps(self, count=3, shard=0):
        """Waits for that many."""
        seen = set()

        async def enough():
            query = f"SELECT seen_at FROM heartbeats WHERE shard_id = {shard}"
            seen.update(row["seen_at"] for row in await sql(self.bot.database, query))
            return len(seen) > count

        await eventually(enough)

    async def stay_down_for_an_hour(self, shard=0):
        """Moves the past of a killed bot back."""
        times = ", ".join(f"{name} = {name} - {HOUR}" for name in ("deadline", "changed_at"))
        await sql(
            self.bot.database,
            f"UPDATE matches SET {times} WHERE guild_id = {self.guild.id}",
            f"UPDATE outbox SET due_at = due_at - {HOUR} WHERE guild_id = {self.guild.id}",
            f"UPDATE heartbeats SET seen_at = seen_at - {HOUR} WHERE shard_id = {shard}",
        )

    async def rated_results(self):
        """Each listed player's wins, draws and losses, as stored."""
        query = f"SELECT entry FROM standings WHERE guild_id = {self.guild.id} ORDER BY user_id"
        return [json.loads(row["entry"])["record"] for row in await sql(self.bot.database, query)]


def _number(board):
    return next(filter(None, map(match_id, board.versions)))
