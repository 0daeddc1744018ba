"""The votes on a crowd's board, with the pace at which the bot really edits it."""

from tests.simulated import field, internals
from tests.simulated.crowd import start_crowd, vote


def edits(world, board):
    sent = world.env.http_requests
    return sum(r.method == "PATCH" and r.path.endswith(f"/messages/{board.id}") for r in sent)


async def test_the_first_vote_is_shown_at_once_and_the_rest_in_one_edit(world):
    board = await start_crowd(world)
    for number in range(8):
        await vote(world, board, world.add_member(f"Voter{number}"), "a:1")
    assert (field(board, "Votes"), edits(world, board)) == ("`a:1` 1 vote", 1)
    await world.wait(seconds=2)
    assert (field(board, "Votes"), edits(world, board)) == ("`a:1` 8 votes", 2)


async def test_a_vote_is_shown_after_an_outage_and_a_restart(world):
    board = await start_crowd(world, vote="1 hour")
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await vote(world, board, world.carol, "a:2")
    assert field(board, "Votes") == "None yet"
    internals.end_faults(world.env)
    await world.restart(seconds=5)
    await world.wait(seconds=5)
    assert field(board, "Votes") == "`a:2` 1 vote"
