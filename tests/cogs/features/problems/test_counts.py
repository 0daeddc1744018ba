"""The counts on a problem's post, with the pace at which the bot really edits it."""

from tests.simulated import field, internals


async def test_attempts_that_come_together_are_counted_together(world):
    post = await world.slash(world.alice, "nim problem", board="2 3")
    for member in (world.alice, world.bob, world.carol):
        await world.click(member, post, "Solve")
    assert field(post, "Attempts") == "1"
    await world.wait(seconds=2)
    assert field(post, "Attempts") == "3"


async def test_an_attempt_is_counted_after_an_outage_and_a_restart(world):
    post = await world.slash(world.alice, "nim problem", board="2 3")
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await world.click(world.bob, post, "Solve")
    assert field(post, "Attempts") == "0"
    internals.end_faults(world.env)
    await world.restart(seconds=5)
    await world.wait(seconds=5)
    assert field(post, "Attempts") == "1"
