"""Resident memory after default matches of each game, beside the floor's bot. Target: 5.5×.

The bot is measured at its second start, like any that is in use: the first creates the database.
"""

import asyncio
import sys
from random import Random

from benchmarks.tables import Table, floor_bot, megabytes, running_bot, until_idle

GAMES, LEVELS, TARGET = ("ntt", "tactix", "nim"), ("", "easy", "medium", "hard"), 5.5


async def play_a_match(table: Table) -> int:
    """Returns how many interactions it took."""
    await table.reach_a_move()
    steps = 0
    while table.live:
        await table.board.until(lambda _: not table.thinking, 120)
        if table.live:
            await table.step()
            steps += 1
    return steps


async def main() -> bool:
    rng = Random(1)
    async with floor_bot() as floor, running_bot() as (discord, bot):
        first = megabytes(bot)
        await bot.stop()
        await bot.start()
        await until_idle(bot)
        idle, guild = megabytes(bot), discord.add_guild()
        for table in [Table(discord, guild, rng, g, level) for g in GAMES for level in LEVELS]:
            for _ in range(await play_a_match(table)):
                await floor.tap()
        base, used = megabytes(floor.process), megabytes(bot)
    print(f"The floor's bot: {base:.0f} MB")
    sizes = {
        "Idle, having created its database": first,
        "Idle": idle,
        f"After {len(GAMES) * len(LEVELS)} default matches": used,
    }
    for name, size in sizes.items():
        print(f"{name}: {size:.0f} MB = {size / base:.2f}×")
    return used / base <= TARGET


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
