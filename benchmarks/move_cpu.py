"""The bot's CPU for each committed move, picture included, beside the floor.

Targets between people: 1.5× for the tap that commits, and 1.75× for a typed move. Requests go one
at a time, so no two share a commit. Rounds of the floor and of the bot alternate.

    python -m benchmarks.move_cpu [MATCHES_OF_EACH_KIND [ROUNDS]]
"""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from random import Random

from benchmarks.tables import Table, cpu_seconds, floor_bot, running_bot

GAMES, WARM_UP = ("ntt", "tactix", "nim"), 2
WAYS = {"two people": "", "against Hard": "hard", "typed": ""}
TARGETS = {"two people": 1.5, "typed": 1.75}


async def main(matches: int = 100, rounds: int = 9) -> None:
    rng, cpu, count = Random(1), Counter[object](), Counter[object]()
    async with floor_bot() as floor, running_bot() as (discord, bot):
        guild = discord.add_guild()
        tables = {
            (game, way): [Table(discord, guild, rng, game, level) for _ in range(matches)]
            for way, level in WAYS.items()
            for game in GAMES
        }

        async def timed(
            key: object, chosen: list[Table], act: Callable[[Table], Awaitable[object]]
        ) -> None:
            before = cpu_seconds(bot)
            for table in chosen:
                had = table.moves
                await act(table)
                count[key] += table.moves - had
            cpu[key] += cpu_seconds(bot) - before

        async def on_the_floor(key: str, act: Callable[[], Awaitable[None]]) -> None:
            before = cpu_seconds(floor.process)
            for _ in range(matches // 2):
                await act()
            cpu[key] += cpu_seconds(floor.process) - before
            count[key] += matches // 2

        for round_ in range(WARM_UP + rounds):
            if round_ == WARM_UP:
                cpu.clear()
                count.clear()
            for case, chosen in tables.items():
                await on_the_floor("floor", floor.tap)
                if case[1] == "typed":
                    await on_the_floor("typed floor", floor.type_a_move)
                for table in chosen:
                    while not table.live:
                        await table.step()
                await timed((case, "first tap"), chosen, Table.reach_a_move)
                await timed(case, chosen, Table.type_a_move if case[1] == "typed" else Table.step)

    base = cpu["floor"] / count["floor"]
    typed = cpu["typed floor"] / count["typed floor"]
    print(f"Floor: {base * 1000:.2f} ms a tap")
    print(f"The floor's bot takes {typed * 1000:.2f} ms, {typed / base:.2f}×, for a typed move")
    print(f"{'':<22}{'a committed move':>19}{'target':>8}{'with its first tap':>22}")
    for case in tables:
        alone, both = cpu[case] / count[case], (cpu[case] + cpu[case, "first tap"]) / count[case]
        print(
            f"{', '.join(case):<22}{alone * 1000:>10.2f} ms {alone / base:>4.2f}×"
            f"{TARGETS.get(case[1], ''):>8}"
            + ("" if case[1] == "typed" else f"{both * 1000:>13.2f} ms {both / base:>4.2f}×")
        )


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
