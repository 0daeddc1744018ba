"""An arena and a league as their players meet them."""

from tests.simulated.tournaments import boards, stored_event, with_players

QUICK = {"game": "nim", "piles": "1 1"}


async def test_an_arena_leads_from_board_to_board_in_the_same_threads(world):
    card = await with_players(world, 4, format="arena", minutes=5, **QUICK)
    await world.click(world.alice, card, "Start")
    await world.wait(seconds=5)
    first = await boards(world)
    for board in first:
        await world.play_out(board)
    await world.wait(seconds=10)
    second = await boards(world)
    assert len(second) == 2
    assert {board.channel_id for board in second} == {board.channel_id for board in first}
    assert len(world.bot.guilds[0].threads) == 2
    said = [m.content for thread in world.bot.guilds[0].threads async for m in thread.history()]
    assert sum("go to your next board" in content for content in said) == 2

    mine = [b for b in second if world.alice.id in [p.id for p in (await world.stored(b)).people]]
    way = await world.click(world.alice, first[0], "Next board")
    assert f"/{mine[0].id})" in way.content
    assert "You are paused" in (await world.click(world.alice, card, "Pause")).content
    for board in second:
        await world.play_out(board)
    await world.wait(seconds=10)
    assert len(await boards(world)) == 1
    await world.click(world.alice, card, "Join")
    await world.wait(minutes=5)
    assert (await stored_event(world)).champions
    assert sum("🏆" in message.content for message in world.history()) == 1


async def test_a_league_states_its_rule_and_takes_a_skip_back(world):
    card = await with_players(world, 4, every="1 week", **QUICK)
    (embed,) = next(m for m in world.history() if m.id == card.id).embeds
    assert "A round every week" in embed.description and "about 3 weeks" in embed.description
    assert "whoever has taken longer" in embed.fields[-1].value and "1 day" in embed.footer.text
    skipped = await world.click(world.bob, card, "Skip round")
    assert "You sit out round 1" in skipped.content
    await world.click(world.bob, skipped, "Join")
    await world.click(world.alice, card, "Start")
    await world.wait(seconds=5)
    assert len(await boards(world)) == 2
