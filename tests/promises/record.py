"""Records a release from a copy of its source. The package's docstring says how to run it."""

import asyncio
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback import Discord
from tests.process.room import PATIENCE, HurriedBot
from tests.promises import FOLDER
from tests.promises.posting import Posting
from tests.promises.replay import Replay

_SETTLE = 1
"""Seconds after its answer, by which all that follows a tap has happened."""
_SETTINGS = {
    "discord.token": "some.token",
    "discord.api_url": "http://127.0.0.1:1/api/v10",
    "discord.gateway_url": "ws://127.0.0.1:1/gateway",
    "discord.proxy": "http://127.0.0.1:1",
    "discord.sync_commands": False,
    "database.url": "postgresql://nttbot@127.0.0.1/nttbot",
    "solver.memory_mb": 64,
    "solver.threads": 3,
    "limits.open_challenges": 1,
    "limits.live_matches": 1,
    "limits.commands_per_minute": 1,
    "limits.rated_per_day": 1,
    "metrics.enabled": True,
    "metrics.host": "localhost",
    "metrics.port": 65535,
    "log.level": "debug",
}
_DESCRIBE = """
import json, sys, click
from bot.cli import main
from bot.config import KEYS, Settings
import cogs.wiring
from cogs.kit.controls import VERBS
given = json.loads(sys.argv[1])
assert set(given) == set(KEYS)
for key, value in given.items():
    section, name = key.split(".")
    Settings(**{section: {name: value}})
print(json.dumps([main.to_info_dict(click.Context(main)), list(VERBS)], default=str))
"""
_UNPROMISED = {"description", "help", "short_help", "default", "hidden", "id", "application_id"}


def _promised(value):
    if isinstance(value, dict):
        return {k: _promised(v) for k, v in value.items() if k not in _UNPROMISED and v is not None}
    return [_promised(item) for item in value] if isinstance(value, list) else value


def _bot(discord, folder, source):
    bot = HurriedBot(discord, folder)
    bot.environment["PYTHONPATH"] = str(source)
    bot.forks = False  # A fork would have today's code.
    return bot


async def _post(source, folder):
    async with Discord(answer_within=PATIENCE) as discord, _bot(discord, folder, source) as bot:
        posted = await Posting(discord, bot).record()
        await bot.stop()
    with closing(sqlite3.connect(bot.database)) as connection:
        return list(discord.commands.values()), posted, "\n".join(connection.iterdump()) + "\n"


async def _tap(source, folder, posted, script):
    async with Discord(answer_within=PATIENCE) as discord:
        bot = _bot(discord, folder, source)
        replay = Replay(discord, posted, script, bot.database)
        async with bot:
            for tap in posted["taps"].values():
                outcome = await replay.tap(tap)
                await bot.until_served()
                await asyncio.sleep(_SETTLE)
                tap["outcome"] = await outcome()
                assert tap["outcome"]["shown"].get("found", True), tap


def record(source, target):
    command = [sys.executable, "-c", _DESCRIBE, json.dumps(_SETTINGS)]
    environment = os.environ | {"PYTHONPATH": str(source)}
    command_line, verbs = json.loads(subprocess.check_output(command, cwd=source, env=environment))
    with TemporaryDirectory() as scratch:
        commands, posted, script = asyncio.run(_post(source, Path(scratch, "posting")))
        kept = {tap["custom_id"].split("|")[1] for tap in posted["taps"].values()}
        assert kept == set(verbs), kept ^ set(verbs)
        asyncio.run(_tap(source, Path(scratch, "tapping"), posted, script))
    target.mkdir()
    (target / "database.sql").write_text(script, encoding="utf-8")
    for name, content in {
        "commands": _promised(commands),
        "command_line": _promised(command_line),
        "settings": _SETTINGS,
        "buttons": posted,
    }.items():
        text = json.dumps(content, indent=1, ensure_ascii=False)
        (target / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve(), FOLDER / sys.argv[2])
