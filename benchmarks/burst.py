"""1,000 taps at once, each a move in its own match, beside Discord's 3 s deadline."""

import asyncio
import sys
import time
from random import Random

from benchmarks.tables import Table, percentile, running_bot

TAPS, BURSTS = 1000, 3
GAMES, LEVELS = ("ntt", "tactix", "nim"), ("", "easy", "medium", "hard")


async def main() -> bool:
    rng, kept = Random(1), True
    async with running_bot() as (discord, _):
        guilds = [discord.add_guild() for _ in range(50)]
        tables = [
            Table(discord, guilds[n % 50], rng, GAMES[n % 3], LEVELS[n % 4]) for n in range(TAPS)
        ]
        for _ in range(BURSTS):
            for table in tables:
                await table.reach_a_move()
            had, began = [table.moves for table in tables], time.monotonic()
            taps = await asyncio.gather(*(table.step() for table in tables))
            shown = time.monotonic() - began
            delays = [tap.delay for tap in taps if tap.delay is not None]
            lost = sum(table.moves <= before for table, before in zip(tables, had, strict=True))
            print(
                f"{TAPS - len(delays)} late, {lost} moves lost; acknowledged in "
                f"{percentile(delays, 0.5):.2f} s (median), {max(delays):.2f} s (last) = "
                f"{max(delays) / 3:.2f} of the deadline; all boards shown in {shown:.1f} s"
            )
            kept &= len(delays) == TAPS and not lost
    return kept


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
