"""People who play on the real process through the loopback Discord, by what its boards show."""

import asyncio
import os
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from bot.games.ntt import NttRules
from bot.render import picture
from bot.render.artist import example
from bot.render.theme import DEFAULT_THEME
from bot.text import ENGLISH
from tests.loopback import BotProcess, Discord, Guild, Interaction, Message, User
from tests.process.boards import buttons, moves

_LIMITS = ("COMMANDS_PER_MINUTE", "RATED_PER_DAY", "LIVE_MATCHES")
_MOVE_OPTIONS = {"ntt": ("cell", "number"), "tactix": ("chips",), "nim": ("pile", "take")}


@asynccontextmanager
async def running_bot(checkout: str | None = None) -> AsyncIterator[tuple[Discord, BotProcess]]:
    """On SQLite, or on the empty database that BENCH_DATABASE_URL names. Warmed up."""
    raised = {f"NTTBOT_LIMITS__{name}": "1000000" for name in _LIMITS}
    raised |= {"PYTHONPATH": checkout} if checkout else {}
    database = os.environ.get("BENCH_DATABASE_URL")
    with TemporaryDirectory() as folder:
        async with (
            Discord(keep_files=False) as discord,
            BotProcess(discord, folder, environment=raised, database=database) as bot,
        ):
            await until_idle(bot)
            yield discord, bot
            assert "Traceback" not in bot.log, bot.log


class Floor:
    """Someone who plays on the floor's bot."""

    def __init__(self, discord: Discord, process: BotProcess) -> None:
        self.process, self._player = process, discord.add_user("Player")
        self._channel = discord.add_guild().add_channel()
        self._board: Any = None

    async def tap(self) -> None:
        await self._player.click(self._board, "7")

    async def type_a_move(self) -> None:
        old = self._board
        given = {"old": str(old.id)} if old else {}
        self._board = (await self._player.slash(self._channel, "floor", **given)).message
        if old:
            await old.until(lambda now: not now.enabled)


@asynccontextmanager
async def floor_bot() -> AsyncIterator[Floor]:
    board = picture(example(NttRules(), "b1=1 a1=2 c3=3"), DEFAULT_THEME, ENGLISH)
    with TemporaryDirectory() as folder:
        await asyncio.to_thread(Path(folder, "board.png").write_bytes, board.data)
        async with (
            Discord(keep_files=False) as discord,
            BotProcess(discord, folder, program=("-m", "benchmarks.floor_bot")) as process,
        ):
            floor = Floor(discord, process)
            await floor.type_a_move()
            yield floor


def cpu_seconds(bot: BotProcess) -> float:
    return _with_workers(bot, lambda process: sum(process.cpu_times()[:2]))


def megabytes(bot: BotProcess) -> float:
    return _with_workers(bot, lambda process: process.memory_info().rss / 1e6)


def _with_workers(bot: BotProcess, measure: Callable[[psutil.Process], float]) -> float:
    total = measure(parent := psutil.Process(bot.pid))
    for worker in parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += measure(worker)
    return total


async def until_idle(bot: BotProcess) -> None:
    before = -1.0
    while (now := cpu_seconds(bot)) - before > 0.02:
        before = now
        await asyncio.sleep(1)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def _mover(board: Message, people: list[User]) -> User:
    name = re.search(r"^\*\*(\w+)", board.now.embeds[0]["description"], re.MULTILINE)[1]
    return next(person for person in people if person.name == name)


def tap(board: Message, people: list[User], rng: Random) -> Interaction:
    """A move, or else a step towards one, which never leads back."""
    steps = [button for button in buttons(board.now, "pick") if button.argument]
    choices = buttons(board.now, "move") or steps or buttons(board.now, "pick")
    return _mover(board, people).click(board, custom_id=rng.choice(choices).custom_id)


class Table:
    """One match after another, between two people or, with a ``level``, against the computer."""

    def __init__(
        self,
        discord: Discord,
        guild: Guild,
        rng: Random,
        game: str,
        level: str = "",
        **options: Any,
    ) -> None:
        self._discord, self.channel = discord, guild.add_channel()
        self.people = [discord.add_user(f"Player{rng.getrandbits(32)}") for _ in range(2)]
        self.rng, self.game, self.level, self.options = rng, game, level, options
        self.board: Any = None

    @property
    def live(self) -> bool:
        return bool(self.board and buttons(self.board.now, "resign", "move"))

    @property
    def thinking(self) -> bool:
        return bool(self.board and buttons(self.board.now, "refresh"))

    @property
    def moves(self) -> int:
        return len(moves(self.board.now) or ())

    async def step(self) -> Interaction:
        """The next thing that a player would do: start, accept, half a move, or its other half."""
        host, guest = self.people
        if self.live:
            interaction = tap(self.board, self.people, self.rng)
        elif self.board and buttons(self.board.now, "accept"):
            interaction = guest.click(self.board, "Accept")
        else:
            command, wanted = (
                ("ai", {"difficulty": self.level})
                if self.level
                else ("challenge", {"opponent": guest})
            )
            interaction = host.slash(
                self.channel, f"{self.game} {command}", **wanted, **self.options
            )
        if await interaction.answered():
            self.board = interaction.message
            if interaction.response in (5, 6):  # Deferred, so the board is yet to come.
                await self.board.until(
                    lambda now: now.shown_at > interaction.sent_at and not now.loading, 120
                )
                if not self.board.now.embeds:  # What pings somebody comes as a message of its own.
                    self.board = (await self._discord.until(lambda: interaction.followups, 120))[-1]
            assert not self.board.private_to, f"Refused, which is too easy: {self.board!r}"
            del self.board.versions[:-1]  # Long runs have no use for them.
        return interaction

    async def type_a_move(self) -> None:
        """One that the board offers, so the match must be one tap from a move."""
        move = self.rng.choice(buttons(self.board.now, "move")).argument
        options = zip(_MOVE_OPTIONS[self.game], re.split("[=:]", move), strict=True)
        given = {name: int(value) if value.isdigit() else value for name, value in options}
        old, mover = self.board, _mover(self.board, self.people)
        self.board = (await mover.slash(self.channel, f"{self.game} move", **given)).message
        await old.until(lambda now: not now.enabled)

    async def reach_a_move(self) -> None:
        """Plays on until the next tap would commit a move."""
        while not (self.board and buttons(self.board.now, "move")):
            if self.thinking:
                await self.board.until(lambda _: not self.thinking, 120)
            else:
                await self.step()
