"""The bot's CPU for each committed move, picture included, beside the floor. Target: at most 3×.

Taps go one at a time, so no two share a commit. Rounds of the floor and of the bot alternate.
"""

import asyncio
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.tables import Table, cpu_seconds, running_bot
from bot.domain.theme import DEFAULT_THEME
from bot.games.ntt import NttRules
from bot.render import picture
from bot.render.artist import example
from bot.text import ENGLISH
from tests.loopback import BotProcess, Discord

TABLES, ROUNDS = 100, 9
CASES = [(game, level) for level in ("", "hard") for game in ("ntt", "tactix", "nim")]


async def main(folder: Path) -> None:
    rng, cpu, count = Random(1), Counter[object](), Counter[object]()
    async with (
        Discord(keep_files=False) as bare,
        BotProcess(bare, folder, program=("-m", "benchmarks.floor_bot")) as floor,
        running_bot() as (discord, bot),
    ):
        tapper = bare.add_user("Player")
        floor_board = (await tapper.slash(bare.add_guild().add_channel(), "floor")).message
        guild = discord.add_guild()
        tables = {
            case: [Table(discord, guild, rng, *case) for _ in range(TABLES)] for case in CASES
        }

        async def timed(key: object, chosen: list[Table]) -> None:
            before = cpu_seconds(bot)
            for table in chosen:
                had = table.moves
                await table.step()
                count[key] += table.moves - had
            cpu[key] += cpu_seconds(bot) - before

        for round_ in range(ROUNDS + 2):
            if round_ == 2:  # Two rounds fill the caches.
                cpu.clear()
                count.clear()
            for case in CASES:
                before = cpu_seconds(floor)
                for _ in range(TABLES // 2):
                    await tapper.click(floor_board, "7")
                cpu["floor"] += cpu_seconds(floor) - before
                count["floor"] += TABLES // 2
                for table in tables[case]:
                    while not table.live:
                        await table.step()
                await timed((case, "first tap"), tables[case])
                await timed(case, tables[case])

    base = cpu["floor"] / count["floor"]
    print(f"Floor: {base * 1000:.2f} ms a tap")
    print(f"{'':<26}{'committing tap':>20}{'with its first tap':>22}")
    for case in CASES:
        alone, both = cpu[case] / count[case], (cpu[case] + cpu[case, "first tap"]) / count[case]
        name = f"{case[0]}, {'against Hard' if case[1] else 'two people'}"
        print(
            f"{name:<26}{alone * 1000:>10.2f} ms {alone / base:>4.2f}×"
            f"{both * 1000:>13.2f} ms {both / base:>4.2f}×"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        scene = example(NttRules(), "b1=1 a1=2 c3=3")
        Path(scratch, "board.png").write_bytes(picture(scene, DEFAULT_THEME, ENGLISH).data)
        asyncio.run(main(Path(scratch)))
