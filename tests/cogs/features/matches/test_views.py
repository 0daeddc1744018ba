"""What other features add to a board, and the answer to a button that none of them knows."""

import pytest

from tests.simulated import field, internals, match_id, text
from tests.simulated.crowd import start_crowd, vote
from tests.simulated.world import answer


@pytest.mark.parametrize("custom_id", ["old-button", "n1|gone|0|0|0|", "n1|matches|0|0|0|x"])
async def test_an_unknown_button_names_the_ways_on(world, custom_id):
    board = await world.start()
    said = answer(await internals.tap_any_id(world.bob, board, custom_id))
    assert said.ephemeral and "`/matches`" in said.content and "`/ntt help`" in said.content
    assert f"#{match_id(board)}" in text(await world.slash(world.bob, "matches"))


async def test_a_spectators_copy_shows_what_the_kind_adds(world):
    board = await start_crowd(world)
    await vote(world, board, world.carol, "a:1")
    elsewhere = world.restricted_channel()
    copy = await world.slash(world.carol, "nim board", elsewhere, match=match_id(board))
    assert copy.ephemeral and field(copy, "Votes") == "`a:1` 1 vote"
