"""Puzzles played through the services."""

from contextlib import suppress

from bot.features.matches.computer import ComputerService
from bot.features.matches.errors import WrongTry
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.features.matches.service import MatchService
from bot.games.analysis import Value


async def latest(club, match):
    return await club.services[MatchService].get(Caller(*match.people, match.venue), Ref(match.id))


async def move(club, match, wins):
    values = club.services.executor.solvers.solver(match.rules).score(match.position)
    chosen = next(move for move, value in values.items() if (value is Value.WIN) == wins)
    with suppress(WrongTry):
        who = Caller(*match.people, match.venue)
        await club.services[MatchService].play(who, Ref.to(match), str(chosen))
    return await latest(club, match)


async def solve(club, match, wrong_tries=0):
    for _ in range(wrong_tries):
        match = await move(club, match, wins=False)
    computer = club.services[ComputerService]
    while not match.outcome:
        if match.computer_to_move:
            match = await computer.play(match, await computer.think(match))
        else:
            match = await move(club, match, wins=True)
    return match


async def let_time_run_out(club, match):
    club.clock.time = match.deadline
    await club.services.database.write(lambda s: club.services[MatchStore].run_out(s, [match]))
    return await latest(club, match)
