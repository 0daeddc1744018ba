from datetime import timedelta

import pytest

from bot.features.coach.guard import CountsAsHelp
from bot.features.coach.service import CoachService
from bot.features.matches import errors
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.puzzles.run import RunOver
from bot.features.puzzles.run_service import RunService
from bot.games.errors import Refusal
from tests.features.club import ALICE
from tests.features.puzzles.playing import let_time_run_out, move


async def start(club):
    return await club.services[RunService].start(ALICE, "nim")


async def best(club):
    return await club.services[RunService].best(ALICE.player.id, "nim")


async def test_puzzles_get_harder_under_one_deadline_until_three_misses(club):
    first = run = await start(club)
    assert first.deadline == first.created_at + timedelta(minutes=3)
    difficulties = []
    for wins in [True] * 8 + [False, True, False, False]:
        assert run.deadline == first.deadline and await start(club) == run
        difficulties.append(run.kind.difficulty)
        club.clock.advance(seconds=5)
        run = await move(club, run, wins)
    assert difficulties == sorted(difficulties) and difficulties[-1] > difficulties[0] + 150
    assert run.outcome and len(set(run.kind.seen)) == 12 and await best(club) == 9
    with pytest.raises(RunOver):
        await move(club, run, wins=True)

    worse = await let_time_run_out(club, await move(club, await start(club), wins=True))
    assert (worse.kind.solved, worse.kind.best, await best(club)) == (1, 9, 9)


async def test_an_unreadable_move_and_a_second_tap_are_no_misses(club):
    run = await start(club)
    with pytest.raises(Refusal):
        await club.services[MatchService].play(ALICE, Ref.to(run), "z:99")
    await move(club, run, wins=True)
    with pytest.raises(errors.Outdated):
        await move(club, run, wins=False)
    assert (await start(club)).kind.results == (True,)


async def test_a_run_with_help_is_nobodys_best(club):
    run, coach = await start(club), club.services[CoachService]
    with pytest.raises(CountsAsHelp):
        await coach.analyse(ALICE, run.rules, run.position)
    await coach.analyse(ALICE, run.rules, run.position, sure=True)
    ended = await let_time_run_out(club, await move(club, run, wins=True))
    assert (ended.kind.solved, await best(club)) == (1, 0)
