import json
import sqlite3
from contextlib import closing

import discord

from bot.features.tournaments import store as tournaments
from tests.simulated import field, internals, match_id, moves, text
from tests.simulated.tournaments import with_players


def everything_stored(world):
    with closing(sqlite3.connect(world.settings.database.url)) as connection:
        return "\n".join(connection.iterdump())


async def test_the_export_holds_ones_own_data_and_nobody_elses(world):
    board = await world.play_out(await world.start(), level="hard")
    page = await world.slash(world.alice, "ntt privacy")
    assert page.ephemeral and "What is stored" in text(page)
    export = await world.click(world.alice, page, "Export")
    raw = await export.attachments[0].read()
    (match,), (standing,) = (json.loads(raw)[part] for part in ("matches", "standings"))
    assert export.ephemeral and (match["id"], match["moves"]) == (match_id(board), moves(board))
    assert (match["name"], match["seat"], match["winner"]) == ("Alice", "first", "first")
    assert (standing["score"], standing["record"]["wins"]) == (1538, 1)
    assert b"Bob" not in raw and str(world.bob.id).encode() not in raw


async def test_erasing_asks_first_and_leaves_opponents_histories_whole(world):
    won = await world.play_out(await world.start(), level="hard")
    live = await world.start("nim")
    await world.play(live, "a:1", "b:1")
    offer = await world.slash(world.carol, "ntt challenge", opponent=world.alice)
    await world.slash(world.alice, "tactix open")
    await world.play_out(await world.slash(world.alice, "ntt ai", difficulty="easy"))
    await world.play_out(await world.slash(world.alice, "nim puzzle"), level="hard")

    await world.click(
        world.alice, await world.slash(world.alice, "ntt privacy"), "Erase", "Keep it"
    )
    assert "Alice" in everything_stored(world)
    page = await world.slash(world.alice, "ntt privacy")
    await world.click(world.alice, page, "Erase", "Erase everything")
    stored = everything_stored(world)
    assert "Alice" not in stored and str(world.alice.id) not in stored

    await world.wait(seconds=1)
    assert "**Bob** (Second) wins! The other side resigned" in text(live)
    assert "The challenge is closed, and a player has erased their data." in text(offer)
    assert "**Lost** (-38) against a former player" in text(
        await world.slash(world.bob, "ntt history")
    )
    table = await world.slash(world.bob, "ntt leaderboard")
    assert field(table, "Your rank").startswith("`#1` **Bob**\n**1462**")
    assert "Former player" in text(await world.click(world.bob, won, "Review"))
    assert "erased their data" in await world.refusal(world.click(world.bob, won, "Rematch"))


async def erase(world, member):
    await world.click(member, await world.slash(member, "ntt privacy"), "Erase", "Erase everything")


async def test_erasing_deletes_the_messages_that_were_theirs_alone(world):
    finished = await world.slash(world.alice, "nim ai", difficulty="easy")
    await world.resign(world.alice, finished)
    theirs = [
        finished,
        await world.slash(world.alice, "ntt ai", difficulty="easy"),
        await world.slash(world.alice, "tactix open"),
        await world.slash(world.alice, "nim problem", board="2 3"),
        already_deleted := await world.slash(world.alice, "nim problem", board="1 3"),
    ]
    others = [await world.start("nim"), await world.slash(world.bob, "ntt ai", difficulty="easy")]
    channel = world.bot.get_channel(world.channel.id)
    await channel.get_partial_message(already_deleted.id).delete()
    await erase(world, world.alice)
    left = {message.id async for message in channel.history()}
    assert [post.id in left for post in theirs + others] == [False] * 5 + [True] * 2


async def test_the_deletions_outlast_an_outage_and_a_restart(world):
    board = await world.slash(world.alice, "ntt ai", difficulty="easy")
    world.env.inject_error("DELETE", "/channels/*", status=503, times=None)
    await erase(world, world.alice)
    await world.restart()
    assert board.id in {message.id for message in world.history()}
    internals.end_faults(world.env)
    await world.wait(minutes=1)
    assert board.id not in {message.id for message in world.history()}


async def test_a_channel_that_refuses_a_deletion_is_not_asked_again(world):
    boards = [await world.slash(world.alice, f"{game} open") for game in ("ntt", "nim")]
    world.env.inject_error("DELETE", "/channels/*", status=403, code=50001)
    await erase(world, world.alice)
    await world.wait(minutes=1)
    assert {board.id for board in boards} <= {message.id for message in world.history()}
    assert "deletion" not in everything_stored(world)


async def test_erasing_takes_the_champions_role(world):
    role = world.guild.create_role("Champion", permissions=discord.Permissions.none())
    await with_players(world, 2)
    await world.bot.http.add_role(world.guild.id, world.alice.id, role.id)
    await world.services.database.write(
        lambda session: tournaments.give_role(session, 1, world.alice.id, role.id)
    )
    await erase(world, world.alice)
    member = await world.bot.get_guild(world.guild.id).fetch_member(world.alice.id)
    assert member.get_role(role.id) is None


async def test_a_servers_data_goes_30_days_after_the_bot_leaves(world):
    await world.slash(world.alice, "theme preset", name="light")
    await world.play_out(await world.start(), level="hard")
    await world.bob.user.slash("ntt ai", difficulty="easy")
    internals.remove_bot(world.env, world.guild)
    await world.env.settle()
    await world.wait(days=29)
    assert str(world.guild.id) in everything_stored(world)
    await world.wait(days=2)
    stored = everything_stored(world)
    assert str(world.guild.id) not in stored and "Bob" in stored


async def test_a_board_leads_to_ones_data_without_a_command(world):
    rules = await world.click(world.bob, await world.start(), "Rules")
    page = await world.click(world.bob, rules, "Your data")
    export = await world.click(world.bob, page, "Export")
    assert page.ephemeral
    assert json.loads(await export.attachments[0].read())["user"] == str(world.bob.id)
