"""What a start does to the files of an earlier install."""

import os

from tests.loopback import BotProcess
from tests.process.room import eventually


async def test_a_start_leaves_every_file_private(discord, migrated_sqlite, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=overridden")
    (tmp_path / "config.toml").write_text('discord.token = "overridden"')
    for name in ("nttbot.sqlite3.lock", "nttbot.before-0014.sqlite3"):
        (tmp_path / name).touch()
    (old := tmp_path / "nttbot.before-0002.sqlite3").touch()
    os.utime(old, (0, 0))
    for path in filter(os.path.isfile, tmp_path.iterdir()):
        path.chmod(0o644)
    async with BotProcess(discord, tmp_path):
        await eventually(lambda: not old.exists())
        files = [tmp_path / ".env", tmp_path / "config.toml", *tmp_path.glob("nttbot.*")]
        modes = {path.name: path.stat().st_mode & 0o777 for path in files}
    assert {"nttbot.sqlite3-wal", "nttbot.before-0014.sqlite3"} < modes.keys()
    assert modes == dict.fromkeys(modes, 0o600)
