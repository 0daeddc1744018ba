"""The loopback server, against a real discord.py process."""

import asyncio
import signal
from types import SimpleNamespace

import aiohttp
import pytest
import pytest_asyncio

from tests.loopback import (
    ATTACH_FILES,
    CREATE_THREADS,
    MANAGE_GUILD,
    SEND_MESSAGES,
    VIEW_CHANNEL,
    BotProcess,
    Discord,
    Unanswered,
)
from tests.loopback.faults import Faults

pytestmark = pytest.mark.asyncio(loop_scope="module")

TINY = ("-m", "tests.loopback.tiny_bot")
HELLO = {"content": "hello", "allowed_mentions": {"parse": []}}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    async with (
        Discord(shards=2, answer_within=90) as discord,
        BotProcess(discord, folder, program=TINY) as bot,
    ):
        yield discord, bot


@pytest.fixture
def discord(running):
    """A test that expects violations takes them with ``broken``."""
    discord, _ = running
    discord.pings.clear()
    yield discord
    discord.faults.clear()
    assert broken(discord) == []


@pytest_asyncio.fixture(loop_scope="module")
async def channel(discord):
    return discord.add_guild().add_channel()


@pytest.fixture
def alice(discord):
    return discord.add_user("alice")


@pytest_asyncio.fixture(loop_scope="module")
async def http(discord):
    """Makes a request in the bot's place, and gives the status and Discord's error code."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:

        async def request(method, path, body=None):
            async with session.request(method, discord.api_url + path, json=body) as response:
                return response.status, (await response.json()).get("code")

        yield request


def broken(discord):
    rules = [violation.rule for violation in discord.violations]
    discord.violations.clear()
    return rules


def callback(interaction, kind=4, payload=HELLO):
    path = f"/interactions/{interaction.id}/{interaction.token}/callback?with_response=1"
    return "POST", path, {"type": kind, "data": payload}


def edit_original(interaction, payload=HELLO):
    return "PATCH", f"/webhooks/1/{interaction.token}/messages/@original", payload


def edit_in_channel(message):
    return "PATCH", f"/channels/{message.channel.id}/messages/{message.id}", HELLO


def counts(message):
    return [int(version.field("Count")) for version in message.versions]


async def outcome(interaction):
    return (await (await interaction).message.until(lambda shown: not shown.loading)).content


async def test_the_bot_logs_in_syncs_once_and_connects_every_shard(discord):
    assert (discord.syncs, list(discord.commands)) == (1, ["tiny", "admin"])
    assert discord.gateway.connected == {0, 1}


@pytest.mark.parametrize("place", ["channel", "thread", "dm"])
async def test_every_kind_of_control_edits_the_message(alice, channel, place):
    where = {"channel": channel, "thread": channel.add_thread(), "dm": alice.dm}[place]
    message = (await alice.slash(where, "tiny count", start=5)).message
    tap = await alice.click(message, "add")
    assert (tap.response, tap.message, tap.delivered) == (7, message, True)
    assert tap.delay > 0
    await alice.select(message, "ten")
    await alice.click(message, custom_id="later:16")
    await message.until(lambda shown: shown.field("Count") == "17")
    await alice.submit(await alice.click(message, "ask"), "42")
    await alice.click(message.versions[0], "add")
    await alice.click(message, custom_id="add:70", forged=True)
    assert counts(message) == [5, 6, 16, 17, 42, 6, 71]
    (file,) = message.now.files
    assert (file.name, file.alt_text) == ("n.png", "The number 71")
    assert file.content == bytes(range(256)) * 60


async def test_users_cannot_do_what_the_app_would_not_let_them(discord, alice, channel):
    private = (await alice.slash(channel, "tiny count", private=True)).message
    form = await alice.click(private, "ask")
    bob = discord.add_user("bob")
    for attempt, complaint in [
        (lambda: alice.slash(channel, "nothing"), "is not among"),
        (lambda: alice.slash(channel, "tiny"), "needs a subcommand"),
        (lambda: alice.slash(channel, "tiny greet"), "whom is required"),
        (lambda: alice.slash(channel, "tiny count", stop=1), "takes only"),
        (lambda: alice.slash(channel, "tiny count", start="1"), "takes a int"),
        (lambda: alice.slash(channel, "tiny count", start=100), "out of range"),
        (lambda: alice.slash(channel, "admin"), "hidden"),
        (lambda: alice.slash(alice.dm, "admin"), "not offered"),
        (lambda: bob.slash(alice.dm, "tiny count"), "someone else's"),
        (lambda: alice.click(private, "off"), "0 enabled controls"),
        (lambda: alice.select(private, "eleven"), "offers only"),
        (lambda: alice.submit(form, "1234"), "does not fit"),
        (lambda: bob.click(private, "add"), "private"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            attempt()


async def test_permissions_reach_the_bot(alice, channel):
    assert (await outcome(alice.slash(channel, "tiny where"))).endswith("False True")
    channel.guild.permissions[alice] = MANAGE_GUILD
    channel.permissions &= ~ATTACH_FILES
    assert (await outcome(alice.slash(channel, "tiny where"))).endswith("True False")
    assert await outcome(alice.slash(channel, "admin")) == "done"


async def test_only_allowed_mentions_in_a_new_message_ping(discord, alice, channel):
    bob = discord.add_user("bob")
    message = (await alice.slash(channel, "tiny greet", whom=bob)).message
    await message.until(lambda shown: shown.content.endswith("!"))
    assert "(bob)" in message.now.text
    assert discord.pings == [(bob.id, message)]


async def test_a_message_without_allowed_mentions_pings_everyone(discord, alice, channel, http):
    body = {"content": f"<@{alice.id}> @everyone"}
    assert await http("POST", f"/channels/{channel.id}/messages", body) == (200, None)
    assert [ping.target for ping in discord.pings] == [alice.id, "@everyone"]
    assert broken(discord) == ["allowed_mentions"]


async def test_autocomplete_takes_25_choices(discord, alice, channel):
    asked = await alice.autocomplete(channel, "tiny greet", "word", "h" * 25)
    assert len(asked.choices) == 25
    alice.autocomplete(channel, "tiny greet", "word", "h" * 26)
    await discord.until(lambda: discord.violations)
    assert broken(discord) == ["choices"]


async def test_the_first_follow_up_fills_the_placeholder_and_stays_public(discord, alice, channel):
    asked = await alice.slash(channel, "tiny think")
    (second,) = await discord.until(lambda: asked.followups)
    shown = [(version.loading, version.content) for version in asked.message.versions]
    assert (shown, asked.message.private_to) == ([(True, ""), (False, "first")], None)
    assert (second.now.content, second.private_to) == ("second", alice)


async def test_a_late_callback_is_refused(discord, alice, channel, http):
    asked = alice.slash(channel, "tiny ignore")
    asked.age(discord.answer_within + 0.01)
    assert await http(*callback(asked)) == (404, 10062)
    with pytest.raises(Unanswered):
        await asked
    assert (broken(discord), channel.messages) == (["late_callback"], [])


async def test_callbacks_come_once_first_and_of_a_fitting_type(discord, alice, channel, http):
    asked = alice.slash(channel, "tiny ignore")
    assert await http(*edit_original(asked)) == (404, 10015)
    assert await http(*callback(asked, 7)) == (400, 50035)
    assert await http(*callback(asked, 4, HELLO | {"content": " "})) == (400, 50006)
    assert await http(*callback(asked)) == (200, None)
    assert await http(*callback(asked)) == (400, 40060)
    rules = ["unacknowledged_token", "callback_type", "empty_message", "second_callback"]
    assert broken(discord) == rules


@pytest.mark.parametrize(("private", "answer"), [(False, (200, None)), (True, (404, 10008))])
async def test_after_15_minutes_only_the_channel_route_is_left(
    alice, channel, http, private, answer
):
    asked = await alice.slash(channel, "tiny count", private=private)
    asked.age(14 * 60)
    assert await http(*edit_original(asked)) == (200, None)
    asked.age(61)
    assert await http(*edit_original(asked)) == (401, 50027)
    assert await http(*edit_in_channel(asked.message)) == answer


async def test_an_edit_is_judged_with_what_it_leaves_in_place(discord, alice, channel, http):
    asked = await alice.slash(channel, "tiny count")
    kept = [{"id": asked.message.now.files[0].id}]
    await http(*edit_original(asked))
    await http(*edit_original(asked, {"attachments": kept}))
    assert (len(asked.message.now.files), broken(discord)) == (1, [])
    assert await http(*edit_original(asked, {"attachments": [{"id": 0}]})) == (400, 50035)
    await http(*edit_original(asked, {"attachments": []}))
    assert asked.message.now.files == ()
    assert broken(discord) == ["attachment_id", "dangling_attachment"]


async def test_a_file_against_app_permissions_is_a_violation(discord, alice, channel):
    channel.permissions &= ~ATTACH_FILES
    alice.slash(channel, "tiny count")
    await discord.until(lambda: discord.violations)
    assert broken(discord) == ["app_permissions"]


async def test_a_bad_sync_and_an_unknown_route_are_violations(discord, http):
    command = {"name": "Loud", "description": "x"}
    assert await http("PUT", "/applications/1/commands", [command]) == (400, 50035)
    assert await http("GET", "/guilds/1/bans") == (404, 0)
    assert (broken(discord), discord.syncs) == (["command_name", "unknown_route"], 1)


@pytest.mark.parametrize(
    ("lost", "expected"),
    [
        (0, "posted"),
        (SEND_MESSAGES, "failed 50013"),
        (ATTACH_FILES, "failed 50013"),
        (VIEW_CHANNEL, "failed 50001"),
    ],
)
async def test_channel_sends_need_permissions(alice, channel, lost, expected):
    other = channel.guild.add_channel()
    other.permissions &= ~lost
    assert await outcome(alice.slash(channel, "tiny post", where=other)) == expected
    assert [counts(message) for message in other.messages] == ([] if lost else [[0, 1]])


async def test_a_guild_without_the_bot_has_commands_but_no_channel_route(discord, alice):
    channel = discord.add_guild(joined=False).add_channel()
    assert await outcome(alice.slash(channel, "tiny post")) == "failed 50001"


async def test_archived_locked_and_deleted_places_refuse(alice, channel, http):
    thread = channel.add_thread()
    message = (await alice.slash(thread, "tiny count")).message
    send = ("POST", f"/channels/{thread.id}/messages", HELLO)
    thread.archived = True
    assert await http(*edit_in_channel(message)) == (400, 50083)
    assert await http(*send) == (200, None)
    assert await http(*edit_in_channel(message)) == (200, None)
    thread.locked = True
    assert await http(*send) == (403, 160005)
    message.deleted = True
    assert await http(*edit_in_channel(message)) == (404, 10008)
    thread.deleted = True
    assert await http(*send) == (404, 10003)


async def test_discord_py_retries_a_429(discord, alice, channel):
    faults = [discord.faults.add(429, routes={r}, times=1) for r in ("callback", "channel_send")]
    assert await outcome(alice.slash(channel, "tiny post")) == "posted"
    assert [fault.times for fault in faults] == [0, 0]


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10008)])
async def test_an_injected_refusal_reaches_the_bot(discord, alice, channel, status, code):
    discord.faults.add(status, routes={"channel_edit"})
    assert await outcome(alice.slash(channel, "tiny post")) == f"failed {code}"


async def test_a_retry_after_a_5xx_that_applied_is_excused_and_posts_nothing_twice(
    discord, alice, channel
):
    discord.faults.add(502, routes={"channel_send"}, times=1, after=True)
    assert await outcome(alice.slash(channel, "tiny post")) == "posted"
    assert len(channel.messages) == 2
    repeats = discord.refusals[400, 40060]
    discord.faults.add(500, routes={"callback"}, times=1, after=True)
    assert (await alice.slash(channel, "tiny count")).faulted
    await discord.until(lambda: discord.refusals[400, 40060] > repeats)


async def test_a_5xx_before_applying_changes_nothing(discord, alice, channel, http):
    asked = alice.slash(channel, "tiny ignore")
    discord.faults.add(500, times=1)
    assert (await http(*callback(asked)), asked.response) == ((500, 0), None)
    discord.faults.add(None, delay=0.1)
    assert await http(*callback(asked)) == (200, None)
    assert asked.delay > 0.09


def send(channel, **fields):
    return "POST", f"/channels/{channel.id}/messages", HELLO | fields


async def test_a_burst_of_failures_after_applying_posts_once_for_one_nonce(discord, channel, http):
    discord.faults.add(503, times=7, after=True)
    request = send(channel, nonce="burst", enforce_nonce=True)
    assert [(await http(*request))[0] for _ in range(8)] == [503] * 7 + [200]
    assert len(channel.messages) == 1


async def test_a_nonce_holds_only_if_enforced_and_only_for_a_while(
    discord, channel, http, monkeypatch
):
    enforced = send(channel, nonce=7, enforce_nonce=True)
    for request in (send(channel, nonce=7), send(channel, nonce=7), enforced):
        await http(*request)
    assert len(channel.messages) == 2
    channel.messages[-1].deleted = True
    assert await http(*enforced) == (404, 10008)
    monkeypatch.setattr(discord, "nonce_lasts", 0)
    assert await http(*enforced) == (200, None) and len(channel.messages) == 3
    assert await http(*send(channel, nonce="x" * 26)) == (400, 50035)
    assert broken(discord) == ["nonce"]


async def test_a_fault_can_last_for_a_block_and_keep_to_one_channel(discord, channel, http):
    other = channel.guild.add_channel()
    with discord.faults.during(503, channel=channel) as fault:
        assert [(await http(*send(c)))[0] for c in (channel, other, channel)] == [503, 200, 503]
    assert await http(*send(channel)) == (200, None)
    assert (len(fault.hits), len(channel.messages)) == (2, 1)


async def test_a_span_of_failures_begins_with_the_first_request(monkeypatch):
    faults, now = Faults(0), 0
    monkeypatch.setattr("tests.loopback.faults.time", SimpleNamespace(monotonic=lambda: now))
    faults.add(503, seconds=30)
    hit = []
    for now in (100, 129, 130):
        hit += [now] if faults.draw("channel_send") else []
    assert hit == [100, 129]


async def test_events_can_come_after_the_answers_in_their_order(
    discord, channel, http, monkeypatch
):
    channel.permissions |= CREATE_THREADS
    heard = []
    monkeypatch.setattr(discord.gateway, "announce", lambda guild, name, body: heard.append(name))
    with discord.gateway.late():
        await http("POST", f"/channels/{channel.id}/threads", {"name": "late", "type": 11})
        await http("PATCH", f"/channels/{channel.threads[0].id}", {"archived": True})
        assert heard == []
    monkeypatch.setattr(discord.gateway, "lag", 0.01)
    discord.gateway.echo(channel.guild, "LAGGING", {})
    assert heard == ["THREAD_CREATE", "THREAD_UPDATE"]
    await discord.until(lambda: "LAGGING" in heard, 90)


async def test_the_same_seed_draws_the_same_faults():
    def hits(seed):
        faults = Faults(seed)
        faults.add(500, chance=0.3)
        return [n for n in range(100) if faults.draw("callback")]

    assert hits(1) == hits(1) != hits(2)
    assert 15 < len(hits(1)) < 45


async def test_a_resume_replays_what_was_missed_once(discord, alice, channel):
    identifies, resumes = discord.gateway.identifies, discord.gateway.resumes
    await alice.slash(channel, "tiny count")
    discord.gateway.drop()
    await alice.slash(channel, "tiny count")
    await discord.until(lambda: discord.gateway.resumes == resumes + 2)
    assert (len(channel.messages), discord.gateway.identifies) == (2, identifies)


async def test_a_lost_session_loses_its_events_and_the_bot_identifies_again(discord, alice):
    identifies = discord.gateway.identifies
    discord.gateway.drop(0, resumable=False)
    lost = alice.slash(alice.dm, "tiny count")
    await discord.until(lambda: discord.gateway.identifies > identifies)
    await alice.slash(alice.dm, "tiny count")
    assert (lost.delivered, len(alice.dm.messages)) == (False, 1)


async def test_the_bot_hears_of_joining_and_leaving(running):
    discord, bot = running
    guild = discord.add_guild("chess club", just_added=True)
    await discord.until(lambda: "joined chess club" in bot.log)
    discord.remove_guild(guild)
    assert await discord.until(lambda: "left chess club" in bot.log)


async def test_each_tap_of_a_burst_is_answered_once(alice, channel):
    message = (await alice.slash(channel, "tiny count")).message
    taps = [alice.click(message, custom_id=f"add:{n}", forged=True) for n in range(50)]
    await asyncio.gather(*taps)
    assert sorted(counts(message)) == list(range(51))


async def test_processes_share_the_shards_and_can_be_killed_and_stopped(tmp_path):
    async with Discord(shards=2, answer_within=90) as discord:
        alice = discord.add_user("alice")
        channels = [discord.add_guild(shard=n).add_channel() for n in (0, 1)]
        zero, one = (
            BotProcess(discord, tmp_path / n, environment={"TINY_SHARD": n}, shards=1, program=TINY)
            for n in "01"
        )
        async with zero, one:
            answers = [await outcome(alice.slash(c, "tiny where")) for c in [*channels, alice.dm]]
            expected = [f"{zero.pid} 0", f"{one.pid} 1", f"{zero.pid} None"]
            assert [answer.rsplit(" ", 2)[0] for answer in answers] == expected

            message = (await alice.slash(channels[1], "tiny count")).message
            assert await one.kill() == -signal.SIGKILL
            await discord.until(lambda: discord.gateway.connected == {0})
            lost = alice.click(message, "add")
            await one.start()
            await alice.click(message, "add")
            assert (lost.delivered, counts(message)) == (False, [0, 1])
            assert await zero.stop() == 0
        assert (discord.syncs, discord.violations) == (3, [])


async def test_a_wrong_token_gets_a_401_and_the_urls_cannot_be_overridden(tmp_path):
    async with Discord() as discord:
        wrong = {"DISCORD_TOKEN": "wrong", "NTTBOT_DISCORD__API_URL": f"{discord.url}/elsewhere"}
        with pytest.raises(RuntimeError, match=r"(?s)status 1.*wrong token"):
            await BotProcess(discord, tmp_path, environment=wrong, program=TINY).start()
        assert discord.refusals == {(401, 0): 1}


@pytest.mark.parametrize(
    ("change", "code"), [({"token": "x"}, 4004), ({"shard": [2, 2]}, 4010), ({"intents": 2}, 4014)]
)
async def test_a_bad_identify_closes_the_gateway(discord, change, code):
    async with aiohttp.ClientSession() as session, session.ws_connect(discord.gateway_url) as ws:
        assert (await ws.receive_json())["op"] == 10
        await ws.send_json({"op": 2, "d": {"token": discord.token, "intents": 1} | change})
        assert (await ws.receive()).data == code
