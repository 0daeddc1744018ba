import pytest

from tests.cogs.features.notices.test_notices import arrange, standing
from tests.simulated import internals, labels, match_id, text


@pytest.fixture(autouse=True)
async def with_threads(world):
    shown = await world.slash(world.alice, "ntt-admin settings", threads=True)
    assert "Threads: **on**" in text(shown) and not shown.content


def newest_board(world, channel):
    return next(message for message in reversed(world.history(channel)) if message.embeds)


async def is_archived(world, thread):
    return (await world.bot.fetch_channel(thread.id)).archived


async def test_a_match_moves_into_a_thread_that_is_archived_after_it(world):
    challenge = await world.start()
    (thread,) = world.channel.threads
    board = newest_board(world, thread)
    assert thread.name.startswith(f"#{match_id(board)} Alice vs Bob")
    assert f"{thread.id}/{board.id}" in challenge.content and labels(challenge) == []
    await world.play(board, "a1=1")
    await world.wait(minutes=5)
    assert standing(world, world.bob, thread) and not await is_archived(world, thread)
    await world.resign(world.alice, board)
    await world.restart(seconds=5)
    await world.wait(minutes=1)
    assert await is_archived(world, thread) and "resigned" in text(board)
    await world.restart(seconds=5)
    await world.wait(days=1)
    assert await is_archived(world, thread)


async def test_both_legs_and_a_rematch_share_one_thread(world):
    await world.start(legs=2)
    (thread,) = world.channel.threads
    for _ in range(2):
        await world.wait(minutes=2)
        assert not await is_archived(world, thread)
        await world.resign(world.alice, newest_board(world, thread))
    last = newest_board(world, thread)
    assert "wins the series" in text(last)
    rematch = await world.click(world.alice, last, "Rematch")
    await world.wait(minutes=2)
    assert not await is_archived(world, thread)
    await world.click(world.bob, rematch, "Decline")
    await world.wait(minutes=2)
    assert await is_archived(world, thread) and len(world.channel.threads) == 1


async def test_a_match_that_the_bot_announces_gets_a_thread(world):
    await arrange(world)
    (thread,) = world.channel.threads
    assert "has begun" in newest_board(world, thread).content
    assert world.pings() == [world.alice.id, world.bob.id]


async def test_the_computer_and_an_unanswered_challenge_get_no_thread(world):
    await world.slash(world.alice, "ntt ai", difficulty="easy")
    await world.slash(world.alice, "ntt open")
    assert world.channel.threads == []


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_without_the_permission_play_stays_in_the_channel(world, denied, named):
    channel = world.restricted_channel(**{denied: False})
    await world.env.settle()
    shown = await world.slash(world.alice, "ntt-admin settings", channel=channel, threads=True)
    assert f"I lack {named}" in shown.content
    board = await world.start(channel=channel)
    await world.play(board, "a1=1")
    assert not any(request.path.endswith("/threads") for request in world.env.http_requests)


@pytest.mark.parametrize("path", ["/channels/*/threads", "/channels/*/messages"])
async def test_a_thread_that_fails_leaves_the_match_playable(world, path):
    world.env.inject_error("POST", path, status=403, code=50013)
    board = await world.start()
    await world.play(board, "a1=1")
    assert "to move" in text(board)


async def test_a_match_whose_thread_was_deleted_comes_back_to_the_channel(world):
    await world.start()
    internals.delete_channel(world.env, world.channel.threads[0])
    await world.wait(minutes=5)
    listed = await world.slash(world.alice, "matches")
    board = await world.click(world.alice, listed, "#1")
    await world.play(board, "a1=1")
    assert not board.ephemeral
