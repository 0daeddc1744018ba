"""``python -m tests.smoke PATH/TO/nttbot``: tries an installed nttbot, away from the checkout."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.loopback import BotProcess, Discord
from tests.process.boards import buttons

# One for each book. A missing or damaged book would also print a warning.
QUESTIONS = [
    {"game": "ntt", "board": "1 . . ./. . . ./. . . ./. . . ."},
    *(
        {"game": "tactix", "board": "o.oooo" + "/oooooo" * 5, "rules": rules, "last": last}
        for rules in ("classic", "game-1")
        for last in ("wins", "loses")
    ),
    {"game": "nim", "board": "3 5 7"},
]


def check_commands(nttbot, folder, environment):
    def output(*arguments, typed=""):
        done = subprocess.run(
            [nttbot, *arguments],
            input=typed,
            cwd=folder,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert (done.returncode, done.stderr) == (0, ""), done
        return done.stdout

    assert "solve" in output("--help")
    output("init")
    assert "[discord]" in Path(folder, "config.toml").read_text()
    lines = output("solve", "--jsonl", typed="\n".join(map(json.dumps, QUESTIONS))).splitlines()
    answers = list(map(json.loads, lines))
    assert [answer["exact"] for answer in answers] == [True] * len(QUESTIONS), answers
    assert answers[-1]["best"] == ["a:1", "b:1", "c:1"]
    played = output("play", "nim", "--piles", "3", "--side", "first", typed="a:3\nn\n")
    assert "You win" in played, played


async def check_a_match(nttbot, folder, environment):
    async with (
        Discord() as discord,
        BotProcess(
            discord, folder, environment=environment, executable=nttbot, program=["run"]
        ) as bot,
    ):
        channel, alice = discord.add_guild().add_channel(), discord.add_user("alice")
        board = (await alice.slash(channel, "ntt ai", difficulty="hard", side="even")).message
        while True:
            shown = await board.until(lambda v: buttons(v, "pick", "move", "rematch"), 120)
            if buttons(shown, "rematch"):
                break
            button = (buttons(shown, "move") or buttons(shown, "pick"))[0]
            await alice.click(shown, custom_id=button.custom_id)
            await board.until(lambda version, shown=shown: version is not shown, 120)
        assert "wins!" in shown.text and shown.files[0].content.startswith(b"\x89PNG"), board
        assert await bot.stop() == 0
        assert not discord.violations, discord.violations
        assert "WARNING" not in bot.log and "ERROR" not in bot.log, bot.log


def main(nttbot):
    with tempfile.TemporaryDirectory(prefix="nttbot-smoke-") as folder:
        environment = {"PYTHONPATH": "", "NUMBA_CACHE_DIR": str(Path(folder, "numba"))}
        check_commands(nttbot, folder, environment)
        asyncio.run(check_a_match(nttbot, folder, environment))
    print("The installed nttbot helps, solves, and plays in the terminal and on Discord.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
