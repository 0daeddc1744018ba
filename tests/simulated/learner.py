"""Taking a lesson as a learner does, by its keypad."""

from types import SimpleNamespace

from bot.features.lessons.courses.catalogue import Place
from bot.features.lessons.courses.tutor import judge, task
from tests.simulated.messages import enabled
from tests.simulated.world import _taps


def place_of(message):
    return Place.read(next(iter(enabled(message).values())).split("|")[-1].split()[0])


def right_move(world, message):
    return task(world.solvers, place_of(message)).answer


def wrong_move(world, message):
    """``None`` where every move is right."""
    place = place_of(message)
    found = task(world.solvers, place)
    moves = found.rules.moves(found.position)
    return next((move for move in moves if not judge(world.solvers, place, move).right), None)


async def tap_move(world, member, message, rules, move):
    """On a keypad that belongs to no match."""
    board = SimpleNamespace(game=rules.game, rules=rules)
    *firsts, last = _taps(board, str(move), enabled(message))
    if firsts:
        await world.click(member, message, *firsts)
    if last not in enabled(message) and "More…" in enabled(message):
        await member.submit_modal(await member.click(message, label="More…"), {"count": last})
    else:
        await world.click(member, message, last)


async def answer(world, message, move, member=None):
    rules = task(world.solvers, place_of(message)).rules
    await tap_move(world, member or world.alice, message, rules, move)


async def pass_lesson(world, message):
    """From any of its tasks to the page that says it is passed."""
    while "Hint" in enabled(message):
        await answer(world, message, right_move(world, message))
        await world.click(world.alice, message, "Next")
