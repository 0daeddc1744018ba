"""Two people who post the same open challenge play each other."""

import asyncio

import discord

from bot.features.matches import store
from bot.features.matches.match import Status


async def unfinished(world):
    found = await world.services.database.read(
        lambda session: store.unfinished_in_guild(session, world.guild.id, 20)
    )
    return found[::-1]


async def test_three_at_once_make_one_match_and_one_waits_and_the_earlier_is_told(world):
    people = world.alice, world.bob, world.carol
    await asyncio.gather(*(member.slash(world.channel, "ntt open") for member in people))
    match, waiting = await unfinished(world)
    assert (match.status, waiting.status) == (Status.LIVE, Status.PENDING)
    assert {p.id for p in match.people + waiting.people} == {member.id for member in people}
    await world.wait(seconds=5)
    assert world.pings() == [match.players[match.host].id]


async def test_nobody_is_paired_across_a_block_or_into_a_channel_hidden_from_them(world):
    hidden = world.guild.create_text_channel(
        "hidden", overwrites={world.bob: discord.PermissionOverwrite(view_channel=False)}
    )
    await world.slash(world.alice, "ntt open", channel=hidden)
    await world.slash(world.bob, "ntt open")
    await world.slash(world.carol, "preferences block", player=world.alice)
    await world.slash(world.bob, "preferences block", player=world.carol)
    await world.slash(world.carol, "ntt open")
    assert [match.status for match in await unfinished(world)] == [Status.PENDING] * 3

    dave = world.add_member("Dave")
    copy = await world.slash(dave, "ntt open")
    match, *_ = await unfinished(world)
    assert {p.id for p in match.people} == {world.alice.id, dave.id}
    assert match.venue.channel_id == hidden.id and copy.ephemeral
