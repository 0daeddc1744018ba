"""Syncing the commands with the loopback server, and what ``/health`` then says."""

import asyncio
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp.test_utils import unused_port
from discord.http import Route

from bot.cli.health import health_endpoint
from bot.client import NttBot
from bot.config import Settings
from cogs.delivery.portal import command_sync
from tests.loopback import Discord


def translated(commands):
    return any(command.get("description_localizations") for command in commands)


def on_accounts(commands):
    return any(1 in c["integration_types"] or 2 in c["contexts"] for c in commands)


@pytest.fixture
async def discord(monkeypatch):
    async with Discord() as discord:
        monkeypatch.setattr(Route, "BASE", discord.api_url)
        discord.allow_user_installs()
        yield discord
        assert discord.violations == []


@pytest.fixture
async def bot(discord, migrated_sqlite, solvers, monkeypatch):
    """Logged in, with its sync left to the test, and well in every other way."""
    monkeypatch.setattr(NttBot, "healthy", True)
    settings = Settings(
        database={"url": migrated_sqlite},
        discord={"sync_commands": False},
        metrics={"port": unused_port()},
    )
    async with NttBot(settings, solvers=solvers) as bot:
        await bot.login(discord.token)
        async with health_endpoint(bot):
            yield bot


@pytest.fixture
def pauses(bot, monkeypatch):
    """The length of each of the sync's pauses, and the status and text of /health during it."""
    seen = []

    async def sleep(seconds):
        seen.append((seconds, *await health(bot)))

    monkeypatch.setattr(
        command_sync, "asyncio", SimpleNamespace(sleep=sleep, to_thread=asyncio.to_thread)
    )
    return seen


async def health(bot):
    url = f"http://127.0.0.1:{bot.settings.metrics.port}/health"
    async with aiohttp.request("GET", url) as response:
        return response.status, await response.text()


@pytest.mark.parametrize(
    ("refused", "kept", "without"),
    [
        ([translated], (False, True), "translations"),
        ([on_accounts], (True, False), "user installs"),
        ([translated, on_accounts], (False, False), "translations and user installs"),
    ],
)
async def test_a_refused_list_is_sent_again_with_as_much_as_discord_takes(
    discord, bot, refused, kept, without
):
    discord.refuses_commands = lambda commands: any(has(commands) for has in refused)
    await bot.command_sync.run()
    commands = discord.commands.values()
    assert set(discord.commands) == {command.name for command in bot.tree.get_commands()}
    assert (translated(commands), on_accounts(commands)) == kept
    status, text = await health(bot)
    assert status == 200 and text.startswith("ok\n")
    assert f"only without {without} (HTTP 400, code 50035: Command exceeds maximum size)" in text


async def test_a_bot_whose_every_list_is_refused_is_unhealthy_until_one_is_taken(
    discord, bot, pauses
):
    discord.faults.add(400, 30034, routes={"sync"}, times=4, message="Max daily creates")
    await bot.command_sync.run()
    refusal = "Discord refuses the commands (HTTP 400, code 30034: Max daily creates).\n"
    assert pauses == [(3600, 503, refusal)]
    assert translated(discord.commands.values()) and await health(bot) == (200, "ok\n")


async def test_a_passing_failure_drops_nothing_and_is_unhealthy_only_without_commands(
    discord, bot, pauses
):
    for _ in range(2):
        discord.faults.add(503, routes={"sync"}, times=1)
        await bot.command_sync.run()
        assert translated(discord.commands.values()) and on_accounts(discord.commands.values())
    assert [status for _, status, _ in pauses] == [503, 200]


async def test_a_rate_limit_is_waited_out_without_going_back_to_a_refused_list(
    discord, bot, pauses
):
    discord.faults.add(400, 50035, routes={"sync"}, times=1)
    discord.faults.add(429, routes={"sync"}, times=1, retry_after=90)
    await bot.command_sync.run()
    assert [seconds for seconds, *_ in pauses] == [90]
    assert discord.requests["sync"] == 3 and not translated(discord.commands.values())
