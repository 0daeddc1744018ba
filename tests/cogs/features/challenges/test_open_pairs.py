"""Two people who post the same open challenge play each other."""

import asyncio
from types import SimpleNamespace

import discord

from bot.features.challenges.terms import usual_terms
from bot.features.matches import store
from bot.features.matches.match import Status
from cogs.features.challenges import pairing


async def unfinished(world):
    found = await world.services.database.read(
        lambda session: store.unfinished_in_guild(session, world.guild.id, 20)
    )
    return found[::-1]


async def test_of_three_two_play_and_one_waits_and_the_earlier_is_told(world):
    for member in (world.alice, world.bob, world.carol):
        await world.slash(member, "ntt open")
    assert [match.status for match in await unfinished(world)] == [Status.LIVE, Status.PENDING]
    await world.wait(seconds=5)
    assert world.pings() == [world.alice.id]


async def test_three_at_once_make_one_match_and_one_waiting_challenge(world, monkeypatch):
    """SimCord takes one command at a time, so these go straight to the action, and show nothing."""

    async def change_only(app, reply, ref, change):
        await change(reply.caller, ref)

    async def can_view(channel_id):
        return True

    monkeypatch.setattr(pairing, "change_and_post", change_only)
    replies = [
        SimpleNamespace(caller=world.caller(member), saved=False, can_view=can_view)
        for member in (world.alice, world.bob, world.carol)
    ]
    take = world.bot.app[pairing.Pairing].take_or_offer
    await asyncio.gather(*(take(reply, usual_terms("ntt"), False) for reply in replies))
    match, waiting = await unfinished(world)
    assert (match.status, waiting.status) == (Status.LIVE, Status.PENDING)
    assert len({*match.people, *waiting.people}) == 3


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
