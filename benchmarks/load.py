"""1,000 live matches of mixed games and levels, at 100 interactions a second for 5 minutes.

Targets: none late, p99 under 250 ms, memory flat and under 400 MB.

    python -m benchmarks.load [SECONDS [INTERACTIONS_A_SECOND]]
"""

import asyncio
import gc
import sys
import time
from collections import deque
from random import Random

from benchmarks.tables import Table, cpu_seconds, megabytes, percentile, running_bot

MATCHES = 1000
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


async def main(seconds: int = 300, rate: int = 100) -> bool:
    rng = Random(1)
    kinds = [(game, options) for share, game, options in VARIANTS for _ in range(share * 10)]
    async with running_bot() as (discord, bot):
        guilds = [discord.add_guild() for _ in range(100)]
        tables = [
            Table(discord, guilds[n % 100], rng, game, LEVELS[n % 4], **options)
            for n, (game, options) in enumerate(kinds[:MATCHES])
        ]
        for table in tables:  # Matches are at all stages, as they would be.
            for _ in range(rng.randint(2, 6)):
                if not table.thinking:
                    await table.step()
        rng.shuffle(tables)
        gc.freeze()  # The server's own pauses would count against the bot.
        gc.disable()

        idle, delays, memory, steps = deque(tables), [], [megabytes(bot)], set()

        async def step(table: Table) -> None:
            delays.append((await table.step()).delay)
            # Whoever has begun something soon goes on, so that the matches stay live.
            idle.append(table) if table.live else idle.appendleft(table)

        began, cpu = time.monotonic(), cpu_seconds(bot)
        for number in range(seconds * rate):
            await asyncio.sleep(began + number / rate - time.monotonic())
            while idle[0].thinking:
                idle.rotate(-1)
            steps.add(task := asyncio.create_task(step(idle.popleft())))
            task.add_done_callback(steps.discard)
            if (number + 1) % (seconds * rate // 10) == 0:
                memory.append(megabytes(bot))
        await asyncio.gather(*steps)
        took, cpu = time.monotonic() - began, cpu_seconds(bot) - cpu
        assert not discord.violations, discord.violations[:3]

    answered = [delay for delay in delays if delay is not None]
    late, p99 = seconds * rate - len(answered), percentile(answered, 0.99)
    print(
        f"{len(delays)} interactions in {took:.0f} s; "
        f"{sum(table.live for table in tables)} matches live at the end"
    )
    print(
        f"{late} late; acknowledged in {percentile(answered, 0.5) * 1000:.0f} ms (median), "
        f"{p99 * 1000:.0f} ms (p99) = {p99 / 3:.3f} of the deadline, "
        f"{max(answered) * 1000:.0f} ms (worst)"
    )
    print(f"CPU: {cpu / took:.0%} of a core, {cpu / len(delays) * 1000:.1f} ms an interaction")
    print("Memory at each tenth of the run, in MB:", *(f"{size:.0f}" for size in memory))
    return not late and p99 < 0.25 and max(memory) < 400


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(*map(int, sys.argv[1:]))))
