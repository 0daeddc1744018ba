"""Prose that has to go through the channel, while Discord fails."""

import pytest

from tests.simulated import internals


@pytest.fixture
async def board(world):
    """Bob hears it, and has not heard Alice's c3=1."""
    await world.slash(world.bob, "preferences set", boards="prose")
    board = await world.start(clock="1 day")
    await world.play(board, "b1=5", "a1=2")
    await world.wait(minutes=20)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await world.play(board, "c3=1")
    internals.end_faults(world.env)
    assert not told(world)
    return board


def told(world):
    return [m.content for m in world.history() if m.content.startswith("Alice put")]


async def test_it_arrives_once_after_an_outage_and_a_restart(world, board):
    await world.restart(seconds=5)
    await world.wait(seconds=60)
    (news,) = told(world)
    assert news.startswith("Alice put 1 on c3.")


async def test_it_is_dropped_once_the_listener_has_moved(world, board):
    await world.play(board, "a3=4")
    before = len(world.history())
    await world.wait(seconds=60)
    assert not [m for m in world.history()[before:] if "a3 is 4" in m.content] + told(world)
