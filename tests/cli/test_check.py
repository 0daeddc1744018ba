"""``nttbot check`` against the loopback server."""

import asyncio
import re
import shutil
import ssl
import subprocess

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from click.testing import CliRunner
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli import main
from cogs.delivery.portal import other_trials
from db.claims import claim
from tests.loopback import ATTACH_FILES, CREATE_THREADS, VIEW_CHANNEL, Discord
from tests.loopback.messages import Message
from tests.loopback.world import EVERYDAY, READ_HISTORY

SUBJECTS = ["Settings", "Database", "Token", "Portal", "Accounts", "Commands"]
STEPS = ["Post", "Move", "Buttons", "Text", "Picture", "Retire", "Delete", "Thread"]


@pytest.fixture
async def discord(tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Route, "BASE", Route.BASE)  # The command changes both.
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with Discord(answer_within=90) as discord:
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
        monkeypatch.setenv("NTTBOT_DATABASE__URL", str(tmp_path / "nttbot.sqlite3"))
        monkeypatch.setenv("NTTBOT_DISCORD__TOKEN", discord.token)
        monkeypatch.setenv("NTTBOT_DISCORD__API_URL", discord.api_url)
        yield discord
        assert discord.violations == []
        assert discord.gateway.identifies == ("tapping" in request.fixturenames)


@pytest.fixture
def tapping(discord, monkeypatch):
    """A channel, for a check that connects to the gateway."""
    monkeypatch.setenv("NTTBOT_DISCORD__GATEWAY_URL", discord.gateway_url)
    return open_channel(discord)


def open_channel(discord, **more):
    allowed = (EVERYDAY | CREATE_THREADS) & ~READ_HISTORY
    return discord.add_guild().add_channel(permissions=allowed, **more)


async def check(*words):
    """The subjects that passed, and what was said of each that failed."""
    result = await asyncio.to_thread(CliRunner().invoke, main, ["check", *map(str, words)])
    failed = dict(re.findall(r"(?m)^FAIL (\w+): (.*)", result.output))
    assert result.exit_code == bool(failed), (result.output, result.exception)
    return re.findall(r"(?m)^ok +(\w+):", result.output), failed


def install(*scopes):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": "0"}}


@pytest.mark.parametrize(
    ("portal", "advice"),
    [
        ({"interactions_endpoint_url": "https://example.org"}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Requires OAuth2 Code Grant"),
        ({"integration_types_config": {"0": install("applications.commands")}}, 'scope "bot"'),
        ({"integration_types_config": {"1": {}}}, "Guild Install is off"),
        ({"install_params": install("applications.commands")["oauth2_install_params"]}, '"bot"'),
    ],
)
async def test_a_portal_setting_that_breaks_the_bot_is_named(discord, portal, advice):
    discord.portal = portal
    passed, failed = await check()
    assert "Token" in passed and advice in failed["Portal"]


@pytest.mark.parametrize("guild", [{}, install("applications.commands", "bot")])
async def test_a_sound_portal_passes_with_or_without_an_install_link(discord, guild):
    discord.portal = {"integration_types_config": {"0": guild, "1": {}}}
    assert await check() == (SUBJECTS, {})


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        ({"type": 4}, "none of the bot's commands"),
        ({"integration_types": [0, 1]}, "without their translations"),
        ({"description_localizations": {"de": "Spiel"}}, "does not offer the commands on accounts"),
        ({"description_localizations": {"de": "Spiel"}, "integration_types": [0, 1]}, None),
    ],
)
async def test_commands_that_discord_lacks_after_a_start_are_named(
    discord, migrated_sqlite, monkeypatch, command, fault
):
    monkeypatch.setenv("NTTBOT_DATABASE__URL", migrated_sqlite)
    discord.allow_user_installs()
    discord.commands = {"ntt": {"name": "ntt"} | command}
    _, failed = await check()
    assert fault in failed["Commands"] if fault else failed == {}
    assert discord.syncs == 0


@pytest.mark.parametrize(("route", "subject"), [("login", "Token"), ("channel_send", "Post")])
async def test_a_refusal_comes_with_discords_own_words(discord, route, subject):
    discord.faults.add(403, 20026, routes={route}, message="This application is quarantined")
    _, failed = await check("--channel", discord.add_guild().add_channel().id)
    assert "code 20026: This application is quarantined" in failed[subject]


async def test_it_says_whether_user_installs_are_on(discord):
    async def output():
        return (await asyncio.to_thread(CliRunner().invoke, main, ["check"])).output

    assert "User Install is off" in await output()
    discord.allow_user_installs()
    assert re.search(r"User Install is on\..*&integration_type=1", await output())


@pytest.mark.parametrize("form", ["{}", "<#{}>", "https://discord.com/channels/1/{}"])
async def test_a_board_is_posted_edited_and_deleted(discord, form):
    channel = open_channel(discord)
    passed, failed = await check("--channel", form.format(channel.id))
    assert (passed[6:], failed) == (STEPS, {})
    [message] = channel.messages
    assert [len(version.files) for version in message.versions] == [1, 1, 1, 0, 1, 0]
    assert message.deleted and discord.pings == []


async def test_a_picture_that_an_edit_drops_is_noticed(discord, monkeypatch):
    edit = Message.edit
    monkeypatch.setattr(
        Message, "edit", lambda m, body, up: edit(m, {"attachments": []} | body, up)
    )
    _, failed = await check("--channel", open_channel(discord).id)
    assert failed == {"Buttons": "Discord took it, but the picture is missing."}


@pytest.mark.parametrize(
    ("denied", "advice"), [(VIEW_CHANNEL, "View Channel"), (ATTACH_FILES, "Attach Files")]
)
async def test_a_missing_permission_is_named(discord, denied, advice):
    channel = discord.add_guild().add_channel(permissions=EVERYDAY & ~denied)
    _, failed = await check("--channel", channel.id)
    assert advice in failed["Post"]


async def test_the_board_is_deleted_even_if_an_edit_is_refused(discord):
    channel = open_channel(discord)
    discord.faults.add(403, routes={"channel_edit"})
    passed, failed = await check("--channel", channel.id)
    assert (passed[6:], list(failed)) == (["Post", "Delete", "Thread"], ["Move"])
    assert channel.messages[0].deleted


@pytest.mark.parametrize("announcements", [False, True])
async def test_a_thread_takes_a_board_and_is_archived(discord, announcements):
    channel = open_channel(discord, announcements=announcements)
    assert (await check("--channel", channel.id))[1] == {}
    [thread] = channel.threads
    assert thread.archived and [message.deleted for message in thread.messages] == [True]


async def test_no_thread_is_tried_in_a_thread(discord):
    assert (await check("--channel", open_channel(discord).add_thread().id))[1] == {}


async def test_a_refused_thread_and_dm_come_with_discords_words_and_the_remedy(discord):
    channel, person = discord.add_guild().add_channel(), discord.add_user("olga")
    assert await check("--user", person.id) == ([*SUBJECTS, "DM"], {})
    assert [message.deleted for message in person.dm.messages] == [True]
    person.closed_dms = True
    _, failed = await check("--channel", channel.id, "--user", person.id)
    assert re.search("code 50013: .*Create Public Threads", failed["Thread"])
    assert re.search("Cannot send messages to this user.*Privacy Settings", failed["DM"])


async def test_a_tap_is_waited_for_and_answered(discord, tapping):
    checking = asyncio.ensure_future(check("--channel", tapping.id, "--tap"))
    await discord.until(lambda: len(tapping.messages) == 2)
    tap = await discord.add_user("olga").click(tapping.messages[1], "Tap here")
    assert await checking == ([*SUBJECTS, *STEPS, "Tap"], {})
    assert len(tap.followups) == 1 and tapping.messages[1].deleted


async def test_a_tap_that_never_comes_fails(discord, tapping, monkeypatch):
    monkeypatch.setattr(other_trials, "TAP_SECONDS", 0)
    _, failed = await check("--channel", tapping.id, "--tap")
    assert "Interactions Endpoint URL" in failed["Tap"] and tapping.messages[1].deleted


async def test_no_tap_is_tried_beside_a_running_bot(discord, tmp_path, monkeypatch):
    monkeypatch.setattr("db.claims.PATIENCE_SECONDS", 0)
    async with claim(str(tmp_path / "nttbot.sqlite3"), None, None):
        _, failed = await check("--channel", open_channel(discord).id, "--tap")
    assert "Stop it first" in failed["Tap"]


async def test_a_proxy_gets_its_password_and_the_operator_does_not_see_it(discord, monkeypatch):
    logins = []

    @web.middleware
    async def refuse(request, handler):
        logins.append((request.method, request.headers["Proxy-Authorization"]))
        return web.Response(status=407)

    async with Server(web.Application(middlewares=[refuse])) as proxy:
        monkeypatch.setenv("NTTBOT_DISCORD__API_URL", discord.api_url.replace("http", "https"))
        monkeypatch.setenv("NTTBOT_DISCORD__PROXY", f"http://u:secret%2F@127.0.0.1:{proxy.port}")
        _, failed = await check()
    assert logins == [("CONNECT", "Basic dTpzZWNyZXQv")]
    assert "proxy answered HTTP 407" in failed["Token"] and "secret" not in failed["Token"]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_an_unknown_certificate_is_not_blamed_on_the_network(discord, monkeypatch):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out certificate"
    await asyncio.to_thread(subprocess.run, make.split(), check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain("certificate", "key")
    server = Server(web.Application())
    await server.start_server(ssl=context)
    monkeypatch.setenv("NTTBOT_DISCORD__API_URL", str(server.make_url("/api/v10")))
    try:
        _, failed = await check()
    finally:
        await server.close()
    assert "ca-certificates" in failed["Token"] and "Check the network" not in failed["Token"]
