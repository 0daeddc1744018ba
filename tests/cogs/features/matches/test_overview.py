import discord

from tests.simulated import enabled, labels, match_id, text


async def test_matches_waiting_for_me_come_first_with_the_time_left(world):
    theirs = await world.start("nim", world.bob, world.alice, clock="5 minutes")
    slow = await world.start(clock="3 days")
    offer = await world.slash(world.carol, "tactix challenge", opponent=world.alice, clock="1 hour")
    mine = await world.slash(world.alice, "nim open")
    await world.slash(world.alice, "nim puzzle")
    await world.start("tactix", world.bob, world.carol)
    listed = await world.slash(world.alice, "matches")
    assert listed.ephemeral
    assert labels(listed) == [f"#{match_id(board)}" for board in (offer, slow, theirs, mine)]
    for_me, for_others = text(listed).split("Waiting for others")
    assert "A challenge from **Carol**" in for_me and "Your open challenge" in for_others
    assert f"<t:{int(world.clock().timestamp()) + 3 * 86400}:R>" in for_me

    board = await world.click(world.alice, listed, f"#{match_id(slow)}")
    await world.play(board, "a1=1")
    assert not board.ephemeral and "has moved" in slow.content


async def test_opening_a_match_from_a_hidden_channel_leaves_its_board_where_it_is(world):
    board = await world.start()
    hidden = {world.bob: discord.PermissionOverwrite(view_channel=False)}
    elsewhere = world.guild.create_text_channel("staff", overwrites=hidden)
    listed = await world.slash(world.alice, "matches", channel=elsewhere)
    copy = await world.click(world.alice, listed, "#1")
    assert copy.ephemeral and f"/{board.id})" in copy.content and "to move" in text(board)


async def test_a_server_lists_its_own_matches_and_the_dm_lists_all(world):
    assert "no matches" in text(await world.slash(world.alice, "matches"))
    await world.start()
    guild = world.env.create_guild()
    channel, alice = guild.create_text_channel("other"), guild.add_member(world.alice.user)
    await world.env.settle()
    await world.slash(alice, "nim open", channel=channel)
    await world.alice.user.slash("nim ai", difficulty="easy")
    assert labels(await world.slash(world.alice, "matches")) == ["#1"]
    everywhere = (await world.alice.user.slash("matches")).response
    assert sorted(labels(everywhere)) == ["#1", "#2", "#3"] and channel.mention in text(everywhere)


async def test_a_long_list_has_pages(world):
    for _ in range(9):
        board = await world.slash(world.alice, "nim ai", difficulty="easy", side="first")
        world.clock.advance(seconds=1)
    listed = await world.slash(world.alice, "matches")
    await world.click(world.alice, listed, "Next")
    assert list(enabled(listed)) == ["#9", "Previous"]
    await world.resign(world.alice, board)
    await world.click(world.alice, listed, "Previous")
    assert labels(listed) == [f"#{number}" for number in range(1, 9)]
