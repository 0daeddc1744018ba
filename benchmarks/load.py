"""1,000 live matches of mixed games and levels, beside a tournament of 128 and a crowd of 200,
at 150 interactions a second for 5 minutes. Targets: none late, and a p99 under 250 ms.

    python -m benchmarks.load [SECONDS [INTERACTIONS_A_SECOND [MATCHES]]]
"""

import asyncio
import gc
import sys
import time
from collections import Counter, deque
from random import Random
from typing import NamedTuple

import psutil

from benchmarks.gatherings import Crowd, Cup
from benchmarks.tables import Table, cpu_seconds, megabytes, percentile, running_bot
from tests.loopback import Discord
from tests.process.store import sql

MATCHES, ENTRANTS, VOTERS = 1000, 128, 200
GATHERING_SHARE = 0.1
"""Of the interactions, for the tournament and for the crowd each, whenever it has a move."""
LEVELS = ("", "easy", "medium", "hard")
# Each with its share in a hundred.
VARIANTS = [
    (40, "ntt", {}),
    (2, "ntt", {"size": 4}),
    (22, "tactix", {}),
    (4, "tactix", {"rules": "game-3", "board": "random"}),
    (4, "tactix", {"rules": "classic", "last": "loses", "board": "5x5"}),
    (2, "tactix", {"rules": "classic", "board": "6x6"}),
    (20, "nim", {}),
    (6, "nim", {"rules": "game-2"}),
]
_SET_UP_AT_ONCE = 4


class Measured(NamedTuple):
    late: int
    """Or never sent, because all the players were waiting."""
    p99: float
    memory: list[float]
    """In MB, once a second."""


async def seat_everyone(discord: Discord, rng: Random, matches: int) -> list[Table]:
    """Matches are at all stages, as they would be."""
    kinds = [(game, options) for share, game, options in VARIANTS for _ in range(share)]
    guilds, tables = [discord.add_guild() for _ in range(100)], []
    for number in range(matches):
        game, options = kinds[number * len(kinds) // matches]
        tables.append(
            Table(discord, guilds[number % 100], rng, game, LEVELS[number % 4], **options)
        )

    async def play_a_little(some: list[Table]) -> None:
        for table in some:
            for _ in range(rng.randint(2, 6)):
                if not table.thinking:
                    await table.step()

    await asyncio.gather(
        *(play_a_little(tables[n::_SET_UP_AT_ONCE]) for n in range(_SET_UP_AT_ONCE))
    )
    rng.shuffle(tables)
    return tables


async def run(seconds: int, rate: int, matches: int) -> Measured:
    rng = Random(1)
    async with running_bot() as (discord, bot):
        tables = await seat_everyone(discord, rng, matches)
        cup, crowd = Cup(discord, rng, ENTRANTS), Crowd(discord, rng, VOTERS)
        await cup.begin()
        await discord.until(cup.has_a_move, 60)
        gc.freeze()  # The server's own pauses would count against the bot.
        gc.disable()

        idle, delays, waits, memory, sent = deque(tables), [], [], [], Counter[str]()

        async def step() -> None:
            gathering = {0: cup, 1: crowd}.get(int(rng.random() / GATHERING_SHARE))
            if gathering and gathering.has_a_move():
                sent["tournament" if gathering is cup else "crowd"] += 1
                delays.append((await gathering.step()).delay)
                return
            if all(table.thinking for table in idle):  # Every player is waiting for the bot.
                return
            while idle[0].thinking:
                idle.rotate(-1)
            table = idle.popleft()
            delays.append((asked := await table.step()).delay)
            waits.append(time.monotonic() - asked.sent_at)
            # Whoever has begun something soon goes on, so that the matches stay live.
            idle.append(table) if table.live else idle.appendleft(table)

        began, cpu = time.monotonic(), cpu_seconds(bot)
        psutil.cpu_times_percent()
        async with asyncio.TaskGroup() as steps:
            for number in range(seconds * rate):
                await asyncio.sleep(began + number / rate - time.monotonic())
                steps.create_task(step())
                if number % rate == 0:
                    memory.append(megabytes(bot))
        took, cpu = time.monotonic() - began, cpu_seconds(bot) - cpu
        stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
        assert not discord.violations, discord.violations[:3]
        (stored,) = await sql(
            bot.database,
            "SELECT count(m.result) AS results, max(round) AS round, "
            "(SELECT count(*) FROM crowd_votes) AS votes FROM tournament_pairings "
            "JOIN matches m ON series_id IN (m.id, m.other_leg_id)",
        )

    answered = [delay for delay in delays if delay is not None]
    late, p99 = len(delays) - len(answered), percentile(answered, 0.99)
    print(
        f"{len(delays)} of {seconds * rate} interactions in {took:.0f} s; "
        f"{sum(table.live for table in tables)} other matches live at the end\n"
        f"Tournament: {sent['tournament']} taps, {stored['results']} results, in round "
        f"{stored['round']}. Crowd: {sent['crowd']} taps, {stored['votes']} votes stored"
    )
    print(
        f"{late} late; acknowledged in {percentile(answered, 0.5) * 1000:.0f} ms (median), "
        f"{p99 * 1000:.0f} ms (p99) = {p99 / 3:.3f} of the deadline, "
        f"{max(answered) * 1000:.0f} ms (worst). The slowest board took {max(waits):.1f} s"
    )
    print(
        f"CPU: {cpu / took:.0%} of a core, {cpu / len(delays) * 1000:.1f} ms an interaction. "
        f"Other virtual machines took {stolen:.0f}% of the cores' time"
    )
    tenths = (memory[(len(memory) - 1) * tenth // 10] for tenth in range(11))
    print("Memory at each tenth of the run, in MB:", *(f"{size:.0f}" for size in tenths))
    return Measured(seconds * rate - len(answered), p99, memory)


async def main(seconds: int = 300, rate: int = 150, matches: int = MATCHES) -> bool:
    late, p99, _ = await run(seconds, rate, matches)
    return not late and p99 < 0.25


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(*map(int, sys.argv[1:]))))
