"""A first start and everyday play, beside the floor's bot. It needs Linux, for the peak.

The database is new and the cache of compiled code empty. Memory is resident, workers included.
Targets: 3.5× the floor, at the peak too; and 1 s for Hard's first moves in all three games.
"""

import asyncio
import re
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.tables import Table, floor_bot, megabytes
from tests.loopback import BotProcess, Discord
from tests.process.boards import moves
from tests.process.room import Room

GAMES, LEVELS, TARGET = ("ntt", "tactix", "nim"), ("", "easy", "medium", "hard", "ladder"), 3.5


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


async def hard_opens(room: Room, game: str, **options: object) -> float:
    began, side = time.perf_counter(), "even" if game == "ntt" else "second"
    asked = room.alice.slash(room.channel, f"{game} ai", difficulty="hard", side=side, **options)
    await (await room.answer(asked)).until(moves, 120)
    return time.perf_counter() - began


async def everyday_play(room: Room, game: str, rng: Random) -> int:
    kinds = [(level, {}) for level in LEVELS] + [("hard", {"start": "fresh"})]
    kinds += [("hard", {"rules": "dice"})] * (game != "ntt")
    tables = [Table(room.discord, room.guild, rng, game, level, **how) for level, how in kinds]
    steps = sum([await play_a_match(table) for table in tables])
    for command, how in (("puzzle", {}), ("puzzle", {"difficulty": "hard"}), ("learn", {})):
        await room.answer(room.bob.slash(room.channel, f"{game} {command}", **how))
    await room.answer(tables[0].people[0].slash(tables[0].channel, f"{game} review"))
    return steps


def peak(bot: BotProcess) -> float:
    status = Path(f"/proc/{bot.pid}/status").read_text()
    highest, now = (int(re.search(rf"{name}:\s+(\d+)", status)[1]) for name in ("VmHWM", "VmRSS"))
    return megabytes(bot) + (highest - now) * 1024 / 1e6


async def main(folder: str) -> bool:
    rng, cache = Random(1), {"NUMBA_CACHE_DIR": f"{folder}/cache"}
    async with (
        floor_bot() as floor,
        Discord(keep_files=False) as discord,
        BotProcess(discord, folder, environment=cache) as bot,
    ):
        room = Room(discord, bot)
        first = sum([await hard_opens(room, game) for game in GAMES])
        sizes = {"The peak of a first start, to those moves": peak(bot)}
        for start in ("first", "second"):
            if start == "second":
                await bot.stop()
                await bot.start()
            room = Room(discord, bot)
            for game in GAMES:
                for _ in range(await everyday_play(room, game, rng)):
                    await floor.tap()
            sizes[f"After everyday play, at the {start} start"] = megabytes(bot)
            sizes[f"The peak of that play, at the {start} start"] = peak(bot)
        base = megabytes(floor.process)
        print(
            f"The floor's bot: {base:.0f} MB\nHard's first move in all three games: {first:.2f} s"
        )
        for name, size in sizes.items():
            print(f"{name}: {size:.0f} MB = {size / base:.2f}×")
        large = await hard_opens(room, "ntt", size=4) + await hard_opens(
            room, "tactix", board="5x5"
        )
        print(
            f"Hard's first move on 4×4 NTT and 5×5 TacTix: {large:.1f} s, {megabytes(bot):.0f} MB"
        )
        assert "Traceback" not in bot.log, bot.log
    return max(sizes.values()) / base <= TARGET and first <= 1


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(scratch)))
