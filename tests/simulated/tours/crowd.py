"""A channel against the computer."""

from tests.simulated.crowd import start_crowd, vote, vote_to_the_end


async def tour(world, shot):
    alice, bob, carol = world.alice, world.bob, world.carol
    board = await start_crowd(world, "ntt", difficulty="easy")
    await shot("crowd-new", board)
    keypad = await world.click(alice, board, "Vote")
    await shot("crowd-keypad-half", await world.click(alice, keypad, "b1"))
    await shot("crowd-keypad-voted", await world.click(alice, keypad, 1))
    await vote(world, board, bob, "b1=1")
    await vote(world, board, carol, "b2=5")
    await world.wait(seconds=5)
    await shot("crowd-votes", board)
    await world.wait(seconds=61)
    await world.wait(seconds=61)
    await shot("crowd-waiting", board)
    await shot("crowd-keypad-stale", await world.click(alice, keypad, "c3"))
    await shot("crowd-rules", await world.click(alice, board, "Rules"))
    await vote_to_the_end(world, board, alice)
    await shot("crowd-won", board)
    await shot("crowd-review", await world.click(alice, board, "Review"))
    board = await start_crowd(world, "tactix", rules="dice", side="first")
    await shot("crowd-dice", board)
