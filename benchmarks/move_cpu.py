"""The bot's CPU for each committed move, picture included, beside the floor.

Targets between people: 1.5× for the tap that commits, and 1.75× for a typed move. Requests go one
at a time, so no two share a commit. Rounds of the floor and of the bot alternate.

    python -m benchmarks.move_cpu [MATCHES_OF_EACH_KIND [ROUNDS]]

With another checkout's folder in BENCH_BESIDE, its bot plays the same matches in the same rounds.
"""

import asyncio
import os
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from random import Random

from benchmarks.tables import Table, cpu_seconds, floor_bot, running_bot

GAMES, WARM_UP = ("ntt", "tactix", "nim"), 2
WAYS = {"two people": "", "against Hard": "hard", "typed": ""}
TARGETS = {"two people": 1.5, "typed": 1.75}


async def main(matches: int = 100, rounds: int = 9) -> None:
    cpu, count = Counter[object](), Counter[object]()
    cases = [(game, way) for way in WAYS for game in GAMES]
    beside = os.environ.get("BENCH_BESIDE")
    async with floor_bot() as floor, AsyncExitStack() as running:
        bots, tables = {}, {}
        for checkout in dict.fromkeys([None, beside]):
            discord, bots[checkout] = await running.enter_async_context(running_bot(checkout))
            guild, rng = discord.add_guild(), Random(1)
            for game, way in cases:
                made = [Table(discord, guild, rng, game, WAYS[way]) for _ in range(matches)]
                tables[checkout, game, way] = made

        async def timed(key: tuple, part: str, act: Callable[[Table], Awaitable[object]]) -> None:
            before = cpu_seconds(bots[key[0]])
            for table in tables[key]:
                had = table.moves
                await act(table)
                count[*key, part] += table.moves - had
            cpu[*key, part] += cpu_seconds(bots[key[0]]) - before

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
            for game, way in cases:
                await on_the_floor("floor", floor.tap)
                if way == "typed":
                    await on_the_floor("typed floor", floor.type_a_move)
                for key in [(checkout, game, way) for checkout in bots][:: (-1) ** round_]:
                    for table in tables[key]:
                        while not table.live:
                            await table.step()
                    await timed(key, "first tap", Table.reach_a_move)
                    await timed(key, "move", Table.type_a_move if way == "typed" else Table.step)

    def each(*key: object) -> float:
        return cpu[*key, "move"] / count[*key, "move"]

    base = cpu["floor"] / count["floor"]
    typed = cpu["typed floor"] / count["typed floor"]
    print(f"Floor: {base * 1000:.2f} ms a tap")
    print(f"The floor's bot takes {typed * 1000:.2f} ms, {typed / base:.2f}×, for a typed move")
    print(f"{'':<22}{'a committed move':>19}{'target':>8}{'with its first tap':>22}")
    for case in cases:
        alone = each(None, *case)
        both = alone + cpu[None, *case, "first tap"] / count[None, *case, "move"]
        print(
            f"{', '.join(case):<22}{alone * 1000:>10.2f} ms {alone / base:>4.2f}×"
            f"{TARGETS.get(case[1], ''):>8}"
            + (" " * 22 if case[1] == "typed" else f"{both * 1000:>13.2f} ms {both / base:>4.2f}×")
            + (f"  {alone / each(beside, *case):.2f}× the other checkout" if beside else "")
        )
    if beside:
        ours, theirs = (sum(each(checkout, *case) for case in cases) for checkout in bots)
        print(f"All nine together: {ours / theirs:.2f}× the other checkout")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
