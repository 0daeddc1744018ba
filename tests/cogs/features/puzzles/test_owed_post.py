"""The daily post when Discord fails or the bot is stopped."""

from db.shards import Shard
from tests.cogs.features.puzzles.test_daily_post import days_posted, settings
from tests.simulated import internals

MESSAGES = "POST", "/channels/*/messages"


def nonces(world):
    sent = [r.json for r in world.env.http_requests if isinstance(r.json, dict)]
    return [body["nonce"] for body in sent if "The puzzles of" in (body.get("content") or "")]


async def test_a_post_outlasts_failures_and_a_restart_under_one_nonce(world):
    world.env.inject_error(*MESSAGES, status=503, times=None)
    await settings(world, post_puzzles=True, boards="text")
    await world.wait(seconds=5)
    await world.restart(minutes=1)
    assert days_posted(world) == []
    internals.end_faults(world.env)
    for _ in range(2):
        await world.wait(minutes=1)
        assert days_posted(world) == ["05"]
    assert len(nonces(world)) > 1 and len(set(nonces(world))) == 1
    await world.wait(days=1)
    assert len(set(nonces(world))) == 2


async def test_a_post_whose_day_is_over_is_dropped(world):
    world.env.inject_error(*MESSAGES, status=503, times=None)
    await settings(world, post_puzzles=True, boards="text", puzzle_hour=9)
    await world.wait(seconds=5)
    internals.end_faults(world.env)
    await world.wait(hours=13)
    assert days_posted(world) == []
    await world.wait(hours=8)
    assert days_posted(world) == ["06"]


async def test_a_post_that_is_refused_for_good_does_not_end_the_later_ones(world):
    world.env.inject_error(*MESSAGES, status=403, code=50013)
    await settings(world, post_puzzles=True, boards="text")
    await world.wait(minutes=5)
    await world.wait(days=1)
    assert days_posted(world) == ["06"]


async def test_an_owed_post_is_not_sent_once_the_posts_are_stopped(world):
    world.env.inject_error(*MESSAGES, status=503, times=None)
    await settings(world, post_puzzles=True, boards="text")
    await settings(world, post_puzzles=False)
    internals.end_faults(world.env)
    await world.wait(minutes=5)
    assert days_posted(world) == []
    assert (await world.services.outbox.backlog(Shard(0, 1)))[0] == 0
