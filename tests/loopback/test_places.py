"""Closed DMs, threads and roles, as discord.py meets them."""

import discord as library
import pytest

from tests.loopback import CREATE_THREADS, EVERYDAY, MANAGE_ROLES, Discord


@pytest.fixture
async def discord():
    async with Discord(answer_within=90) as discord:
        yield discord


@pytest.fixture
async def client(discord, monkeypatch):
    monkeypatch.setattr(library.http.Route, "BASE", discord.api_url)
    async with library.Client(intents=library.Intents(guilds=True)) as client:
        await client.login(discord.token)
        yield client


async def refusal(request):
    with pytest.raises(library.HTTPException) as refused:
        await request
    return refused.value.code


async def test_a_closed_dm_opens_but_takes_no_message(discord, client):
    alice = discord.add_user("alice")
    dm = await client.create_dm(library.Object(alice.id))
    await (await dm.send("Hello")).delete()
    alice.closed_dms = True
    assert await refusal(dm.send("Again")) == 50007
    assert [message.deleted for message in alice.dm.messages] == [True]


async def test_a_message_gets_one_thread_which_its_maker_may_archive(discord, client):
    channel = discord.add_guild().add_channel()
    message = await client.get_partial_messageable(channel.id).send("Hello")

    def create():
        return client.http.start_thread_with_message(
            channel.id, message.id, name="Match", auto_archive_duration=60
        )

    assert await refusal(create()) == 50013
    channel.permissions = EVERYDAY | CREATE_THREADS
    await create()
    assert await refusal(create()) == 160004
    assert await refusal(client.http.edit_channel(message.id, locked=True)) == 50013
    await client.http.edit_channel(message.id, archived=True)
    assert [(t.id, t.archived) for t in channel.threads] == [(message.id, True)]


async def test_only_a_lower_role_can_be_given_and_only_with_the_permission(discord, client):
    guild, alice = discord.add_guild(), discord.add_user("alice")
    low, high = guild.add_role("low"), guild.add_role("high", above_the_bot=True)
    assert await refusal(client.http.add_role(guild.id, alice.id, low.id)) == 50013
    guild.grant(MANAGE_ROLES)
    assert await refusal(client.http.add_role(guild.id, alice.id, high.id)) == 50013
    await client.http.add_role(guild.id, alice.id, low.id)
    assert low.holders == {alice}
    await client.http.remove_role(guild.id, alice.id, low.id)
    assert low.holders == set()


async def test_a_channel_route_to_other_peoples_dm_is_a_violation(discord, client):
    theirs = discord.add_conversation(discord.add_user("alice"), discord.add_user("bob"))
    assert await refusal(client.get_partial_messageable(theirs.id).send("Hello")) == 50001
    assert [problem.rule for problem in discord.violations] == ["channel_route"]
