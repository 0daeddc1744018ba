"""What a tournament owes to Discord while Discord fails."""

from tests.simulated import internals
from tests.simulated.messages import text
from tests.simulated.tournaments import boards, role_manager, with_players


async def test_failures_lose_no_podium_role_or_poster_and_every_try_has_one_nonce(world):
    manager, role = await role_manager(world)
    await world.slash(manager, "ntt-admin settings", champion_role=role)
    poster = await with_players(world, 2, game="nim", piles="1 1", legs=1)
    await world.click(world.alice, poster, "Start")
    await world.wait(seconds=5)
    (board,) = await boards(world)
    winner = (await world.stored(board)).players[1]
    internals.delete_message(world.env, poster)
    posts = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", posts, status=503, times=None)
    world.env.inject_error("PUT", "/guilds/*", status=503, times=None)
    before = len(world.env.http_requests)
    await world.play_out(board)
    await world.wait(seconds=10)
    await world.restart(seconds=3)
    internals.end_faults(world.env)
    await world.wait(minutes=1)
    (podium,) = [message for message in world.history() if "Podium" in text(message)]
    (again,) = [message for message in world.history() if "Swiss" in text(message)]
    assert f"<@{winner.id}> wins" in podium.content and "wins!" in text(again)
    assert world.pings()[-1] == winner.id
    member = await world.bot.get_guild(world.guild.id).fetch_member(winner.id)
    assert member.get_role(role.id)
    tries = [r for r in world.env.http_requests[before:] if (r.method, r.path) == ("POST", posts)]
    assert len(tries) > 2 and len({request.json["nonce"] for request in tries}) == 2


async def test_many_results_make_few_edits_of_the_poster(world):
    poster = await with_players(world, 8, game="nim", piles="1 1", legs=1, rounds=1)
    await world.click(world.alice, poster, "Start")
    await world.wait(seconds=5)
    await world.wait(seconds=5)
    before = len(world.env.http_requests)
    for board in await boards(world):
        await world.play_out(board)
    await world.wait(seconds=5)
    edits = [r for r in world.env.http_requests[before:] if r.path.endswith(f"/{poster.id}")]
    assert len(edits) == 2 and "First place" in text(poster)
