"""Starting, failing to start, and stopping; and the commands that an operator runs beside it."""

import os
import re
import signal
import socket
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest

from db.upgrade import upgrade
from tests.loopback import ATTACH_FILES, EMBED_LINKS, SEND_MESSAGES, VIEW_CHANNEL, BotProcess
from tests.loopback.world import SEND_IN_THREADS
from tests.process.forked import ForkedBot
from tests.process.room import PATIENCE, Room, complaints, eventually
from tests.process.store import sql


@pytest.fixture
def closed_port():
    """Ours, and refusing every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def finish(discord, folder, *arguments, **options):
    """The exit status and the output of a command, which holds no traceback and no token."""
    process = ForkedBot(discord, folder, *arguments, program=("-m", "bot"), **options)
    await process.launch()
    status = await process.wait(PATIENCE)
    token = process.environment.get("DISCORD_TOKEN") or discord.token
    assert "Traceback" not in process.log and token not in process.log, process.log
    return status, process.log


async def test_a_start_syncs_once_offers_an_invite_and_listens_nowhere(discord, tmp_path):
    async with BotProcess(discord, tmp_path, environment={"NTTBOT_LOG__LEVEL": "debug"}) as bot:
        await Room(discord, bot).match()  # Only a bot that has read READY can resume.
        discord.gateway.drop()
        await eventually(lambda: discord.gateway.resumes)
        await Room(discord, bot).match()
        sockets = psutil.Process(bot.pid).net_connections()
        assert await bot.stop() == 0

    assert not [s for s in sockets if s.status == "LISTEN"]
    assert discord.syncs == 1
    least = VIEW_CHANNEL | SEND_MESSAGES | SEND_IN_THREADS | EMBED_LINKS | ATTACH_FILES
    assert parse_qs(urlsplit(re.search(r"https://\S+/authorize\S+", bot.log)[0]).query) == {
        "client_id": [str(discord.bot.id)],
        "scope": ["bot applications.commands"],
        "permissions": [str(least)],
    }
    assert not complaints(bot.log)
    assert not [secret for secret in (discord.token, *discord.tokens) if secret in bot.log]


@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "There is no Discord token yet"),
        ({"DISCORD_TOKEN": "not.the.one"}, "Discord rejected the token"),
        ({"NTTBOT_SOLVER__THREADS": "many"}, "threads"),
    ],
)
async def test_a_bad_setting_is_explained(discord, tmp_path, variables, advice):
    status, output = await finish(discord, tmp_path, "run", environment=variables)
    assert status == 1 and advice.lower() in output.lower()


async def test_an_unreachable_api_is_explained(discord, tmp_path, closed_port):
    discord.api_url = f"http://127.0.0.1:{closed_port}/api/v10"
    status, output = await finish(discord, tmp_path, "run")
    assert status == 1 and "Cannot reach Discord" in output


async def test_an_unreachable_gateway_is_tried_again_without_a_traceback(
    discord, tmp_path, closed_port
):
    discord.gateway_url = f"ws://127.0.0.1:{closed_port}/gateway"
    bot = ForkedBot(discord, tmp_path)
    await stop_when(bot, lambda: "Retrying" in bot.log)


@pytest.mark.parametrize("fault", ["newer", "damaged"])
async def test_an_unusable_database_is_explained_and_left_alone(discord, tmp_path, fault):
    path = tmp_path / "old.sqlite3"
    await upgrade(str(path))
    if fault == "newer":
        await sql(path, "UPDATE nttbot_version SET version_num = '9999'")
    else:
        path.write_bytes(path.read_bytes()[:5000].ljust(path.stat().st_size, b"\xff"))
    before = path.read_bytes()
    status, output = await finish(discord, tmp_path, "run", database=path)
    assert status == 1 and fault in output.replace(str(path), "")
    assert path.read_bytes() == before
    assert discord.gateway.identifies == 0


async def stop_when(bot, ready, number=signal.SIGTERM):
    await bot.launch()
    try:
        await eventually(ready)
        os.kill(bot.pid, number)
        assert await bot.wait() == 0, bot.log
    finally:
        await bot.kill()
    assert not complaints(bot.log)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_during_login_stops_it_cleanly(discord, tmp_path, number):
    hang = discord.faults.add(None, routes={"login"}, delay=PATIENCE, times=1)
    await stop_when(BotProcess(discord, tmp_path), lambda: hang.times == 0, number)


async def test_it_plays_and_obeys_ctrl_c_while_the_solvers_compile(discord, tmp_path):
    cache = tmp_path / "numba"
    async with BotProcess(discord, tmp_path, environment={"NUMBA_CACHE_DIR": str(cache)}) as bot:
        room = Room(discord, bot)
        room.alice.slash(room.channel, "tactix analyse", board="5x5")
        await eventually(cache.exists)
        await room.match(played=2)
        os.kill(bot.pid, signal.SIGINT)
        assert await bot.wait() == 0
    assert not complaints(bot.log)


async def test_it_waits_rather_than_use_the_last_of_the_days_logins(discord, tmp_path):
    discord.gateway.identifies = 890
    bot = ForkedBot(discord, tmp_path, "--shard-count", "16")
    await stop_when(bot, lambda: "only 110 more logins" in bot.log)
    assert discord.gateway.identifies == 890


async def test_check_names_what_is_wrong_and_creates_nothing(discord, tmp_path):
    wrong = {"DISCORD_TOKEN": "not.the.one"}
    status, output = await finish(discord, tmp_path, "check", environment=wrong)
    assert status == 1
    assert re.findall(r"^(\w+) +(\w+):", output, re.MULTILINE) == [
        ("ok", "Settings"),
        ("ok", "Database"),
        ("FAIL", "Token"),
    ]
    assert not list(tmp_path.glob("*.sqlite3*"))


async def test_a_live_bot_can_be_checked_and_backed_up_and_the_copy_played_on(discord, tmp_path):
    copy = tmp_path / "copy.sqlite3"
    async with ForkedBot(discord, tmp_path / "live") as bot:
        room = Room(discord, bot)
        board = await room.match(played=2)
        status, output = await finish(discord, tmp_path / "check", "check", database=bot.database)
        assert status == 0 and "is sound" in output and "knows it as nttbot" in output
        assert discord.gateway.identifies == 1
        status, _ = await finish(discord, tmp_path, "backup", str(copy), database=bot.database)
        assert status == 0
        await room.play(board)

    async with ForkedBot(discord, tmp_path / "restored", database=copy) as room.bot:
        board = await room.answer(room.bob.slash(room.channel, "nim board"))
        await room.shows(board, 2)
        await room.play(board)
        assert (await room.stored(board))["moves"] == "a:1 a:1 a:1"


async def test_an_app_with_activities_syncs_and_keeps_its_entry_point(discord, tmp_path):
    launch = {"id": "7", "type": 4, "name": "launch", "description": "", "handler": 2}
    discord.commands = {"launch": launch, "gone": {"id": "8", "type": 1, "name": "gone"}}
    bot = ForkedBot(discord, tmp_path)
    await stop_when(bot, lambda: "ynced" in bot.log or "Could not sync" in bot.log)
    assert "ntt" in discord.commands and "gone" not in discord.commands
    assert launch.items() <= discord.commands["launch"].items()


async def test_a_match_is_played_wholly_through_a_proxy(discord, tmp_path, closed_port):
    """The loopback server answers a proxy's requests as its own, and is reached in no other way."""
    discord.api_url = f"http://127.0.0.1:{closed_port}/api/v10"
    discord.gateway_url = f"ws://127.0.0.1:{closed_port}/gateway"
    proxy = {"NTTBOT_DISCORD__PROXY": discord.url}
    async with ForkedBot(discord, tmp_path, environment=proxy) as bot:
        room = Room(discord, bot)
        board = await room.match(played=2)
        assert (await room.stored(board))["moves"] == "a:1 a:1"
    assert not complaints(bot.log)


async def test_a_second_run_is_refused_unheard_and_a_restart_after_a_kill_is_not(discord, tmp_path):
    async with ForkedBot(discord, tmp_path / "first") as bot:
        room = Room(discord, bot)
        board = await room.match(played=2)
        status, output = await finish(discord, tmp_path / "second", "run", database=bot.database)
        assert status == 1 and "already running" in output
        assert (discord.requests["login"], discord.gateway.identifies) == (1, 1)
        await bot.kill()
        await bot.start()
        await room.play(board)
        assert (await room.stored(board))["moves"] == "a:1 a:1 a:1"
