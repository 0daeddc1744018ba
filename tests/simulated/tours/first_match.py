"""The pictures of docs/first-match.md: from ``/play`` to a win, a review and a challenge."""

from random import Random

from bot.games.players import Level
from tests.simulated.world import SLIP


async def tour(world, shot):
    alice, bob, click = world.alice, world.bob, world.click
    door = await world.slash(alice, "play")
    await shot("first-play", door)
    board = await click(alice, door, "Play now")
    await shot("first-board", board)
    match = await world.stored(board)
    move = world.solvers.solver(match.rules).choose(match.position, Level.HARD, Random(0))
    cell, number = str(move).split("=")
    await shot("first-cell", await click(alice, board, cell))
    await click(alice, board, number)
    await shot("first-win", await world.play_out(board, level="hard"))

    board = await world.slash(alice, "ntt challenge", opponent=bob)
    await shot("first-challenge", board, bob)
    await click(bob, board, "Accept")
    await world.play(board, *SLIP)
    loser = world.people[(await world.stored(board)).people[1].id]
    await shot("first-review", await click(loser, board, "Review"), loser)
