"""``nttbot --help`` beside a bare interpreter, and start to ready beside the floor's bot.

The modules are compiled first, as pip does when it installs them.
"""

import asyncio
import compileall
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback import BotProcess, Discord
from tests.loopback.process import CHECKOUT


def fastest(*arguments: str) -> float:
    times = []
    for _ in range(7):
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    return min(times)


async def to_first_answer(folder: Path, command: str, **process: object) -> float:
    async with Discord() as discord:
        began = time.perf_counter()
        async with BotProcess(discord, folder, **process):
            await discord.add_user("Player").slash(discord.add_guild().add_channel(), command)
            return time.perf_counter() - began


if __name__ == "__main__":
    for package in ("bot", "cogs", "db"):
        compileall.compile_dir(CHECKOUT / package, quiet=1)
    bare, helped = fastest("-c", "pass"), fastest("-m", "bot", "--help")
    print(
        f"--help: {helped * 1000:.0f} ms, "
        f"{helped / bare:.1f}× a bare interpreter ({bare * 1000:.0f} ms)"
    )
    with TemporaryDirectory() as scratch:
        (floor_folder := Path(scratch, "floor")).mkdir()
        (floor_folder / "board.png").write_bytes(b"picture")
        floor = asyncio.run(
            to_first_answer(floor_folder, "floor", program=("-m", "benchmarks.floor_bot"))
        )
        for database in ("a new database", "an existing one"):
            ready = asyncio.run(to_first_answer(Path(scratch), "ntt history"))
            print(
                f"Start to first answer, on {database}: {ready:.2f} s, "
                f"{ready / floor:.1f}× the floor's bot ({floor:.2f} s)"
            )
