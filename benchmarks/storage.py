"""What ``SqliteSession``, brief jobs and the shared commit save, beside bots that each lack one.

Each must save a tenth of a tap's CPU, or hold a target of ``burst`` or ``load``. They take turns.
Arguments: the number of matches, and of rounds.
"""

import asyncio
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.tables import Table, cpu_seconds, until_idle
from tests.loopback import BotProcess, Discord

BOTS = {
    "nothing": "As it is",
    "session": "SQLAlchemy's engine",
    "brief": "No brief jobs",
    "groups": "A commit each",
}
GAMES, LEVELS = ("ntt", "tactix", "nim"), ("", "easy", "medium", "hard")
LIMITS = ("COMMANDS_PER_MINUTE", "RATED_PER_DAY", "LIVE_MATCHES")
SINGLY, BATCH = 300, 25


class Trial:
    def __init__(self, discord: Discord, bot: BotProcess, matches: int) -> None:
        rng, guilds = Random(1), [discord.add_guild() for _ in range(50)]
        self.bot = bot
        self.tables = [
            Table(discord, guilds[n % 50], rng, GAMES[n % 3], LEVELS[n % 4]) for n in range(matches)
        ]
        self.cpu, self.taps = Counter[str](), Counter[str]()
        self.late, self.acknowledged, self.shown = 0, 0.0, 0.0

    async def prepare(self) -> None:
        for first in range(0, len(self.tables), BATCH):
            await asyncio.gather(*(t.reach_a_move() for t in self.tables[first : first + BATCH]))

    async def singly(self, first: int) -> None:
        """Whole moves, so first taps count too."""
        for table in self.tables[first : first + BATCH]:
            before = cpu_seconds(self.bot)
            await table.step()
            self.taps["singly"] += 1
            if table.live and not table.thinking:
                await table.step()
                self.taps["singly"] += 1
            self.cpu["singly"] += cpu_seconds(self.bot) - before

    async def burst(self) -> None:
        before, began = cpu_seconds(self.bot), time.monotonic()
        taps = await asyncio.gather(*(table.step() for table in self.tables))
        self.shown = max(self.shown, time.monotonic() - began)
        self.cpu["burst"] += cpu_seconds(self.bot) - before
        self.taps["burst"] += len(taps)
        delays = [tap.delay for tap in taps if tap.delay is not None]
        self.late += len(taps) - len(delays)
        self.acknowledged = max([self.acknowledged, *delays])

    def milliseconds(self, way: str) -> float:
        return self.cpu[way] / self.taps[way] * 1000


async def main(folder: Path, matches: int = 1000, rounds: int = 3) -> None:
    raised = {f"NTTBOT_LIMITS__{name}": "1000000" for name in LIMITS}
    trials = []
    async with AsyncExitStack() as stack:
        for without in BOTS:
            discord = await stack.enter_async_context(Discord(keep_files=False))
            program = ("-m", "benchmarks.plain_storage_bot", without)
            bot = BotProcess(discord, folder / without, environment=raised, program=program)
            await until_idle(await stack.enter_async_context(bot))
            trials.append(Trial(discord, bot, matches))
        for _ in range(rounds):
            for trial in trials:
                await trial.prepare()
                await trial.burst()
                await trial.prepare()
            for first in range(0, min(SINGLY, matches), BATCH):
                for trial in trials:
                    await trial.singly(first)
        for trial in trials:
            assert "Traceback" not in trial.bot.log, trial.bot.log

    for name, trial in zip(BOTS.values(), trials, strict=True):
        one, many = (
            f"{trial.milliseconds(way):.2f} ms, "
            f"{trial.milliseconds(way) / trials[0].milliseconds(way):.2f}×"
            for way in ("singly", "burst")
        )
        print(
            f"{name:<20} CPU a tap: one at a time {one}; {matches:,} at once {many}. "
            f"{trial.late} late; the last acknowledged at {trial.acknowledged:.2f} s, "
            f"shown at {trial.shown:.1f} s"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), *map(int, sys.argv[1:])))
