"""Voting, as a person does it."""

from bot.games.players import Level
from tests.simulated.messages import enabled
from tests.simulated.world import _taps

ONE_PILE = {"rules": "game-1", "piles": "21", "side": "first"}
"""A move is one tap, and taking 1 wins."""


async def start_crowd(world, game="nim", by=None, channel=None, **options):
    plain = ONE_PILE if game == "nim" and not {"rules", "piles"} & options.keys() else {}
    options = {"difficulty": "hard", "vote": "1 minute"} | plain | options
    return await world.slash(by or world.bob, f"{game} crowd", channel=channel, **options)


async def vote(world, board, voter, move):
    """Returns the voter's keypad."""
    keypad = await world.click(voter, board, "Vote")
    taps = _taps(await world.stored(board), move, enabled(keypad))
    return await world.click(voter, keypad, *taps)


def best_move(world, match):
    return str(world.solvers.solver(match.rules).choose(match.position, Level.HARD, world.rng))


async def vote_to_the_end(world, board, voter):
    while not (match := await world.stored(board)).outcome:
        await vote(world, board, voter, best_move(world, match))
        await world.wait(seconds=61)
        assert len((await world.stored(board)).moves) > len(match.moves)
    return match
