"""Help is recorded only where the solver was asked about that very position, after a yes."""

from dataclasses import replace

import pytest

from bot.features.challenges.positions import PositionService
from bot.features.challenges.service import ChallengeService
from bot.features.coach.guard import CountsAsHelp
from bot.features.coach.service import CoachService
from bot.features.matches import errors
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.matches.setups import Setup
from bot.features.matches.venue import Venue
from bot.features.problems.service import ProblemService
from bot.features.puzzles.attempt import PuzzleOver, keeps_streak
from bot.features.puzzles.service import PuzzleService
from bot.games.analysis import Puzzle
from bot.games.players import Computer, Level
from bot.games.rules import Seat
from tests.features.club import ALICE, BOB, CAROL

HARD = Computer(Level.HARD)


def piles(text):
    return Setup(f"nim:classic:wins:{text}")


DAILY = piles("2,3,5")


@pytest.fixture(autouse=True)
def dailies_made(monkeypatch):
    made = []

    def fixed(solvers, game, day):
        made.append(day)
        return Puzzle(DAILY.variant)

    monkeypatch.setattr("bot.features.puzzles.service.daily_puzzle", fixed)
    return made


async def analyse(club, who, setup, sure=False):
    return await club.services[CoachService].analyse(who, setup.rules, setup.position, sure)


async def effort(club, problem, who=BOB):
    return (await club.services[ProblemService].tally(problem.id)).effort_of(who.player)


async def against_hard(club, who, text):
    terms = club.terms(piles=text)
    return (await club.services[ChallengeService].start(who, HARD, terms)).match


@pytest.mark.parametrize("text", ["2,3,5", "2,3,4"])
async def test_posting_solving_and_starting_mark_nothing(club, text):
    services = club.services
    opened = await services[PuzzleService].daily(BOB, "nim")
    problem = await services[ProblemService].create(ALICE, piles(text), "")
    for who in (ALICE, BOB):
        await services[ProblemService].attempt(who, problem)
        await services[PositionService].play(who, piles(text), HARD, Seat.FIRST)
        await against_hard(club, who, text.replace(",", " "))
    assert (await services[PuzzleService].daily(BOB, "nim")).id == opened.id
    for who in (ALICE, BOB):
        assert keeps_streak(await services[PuzzleService].daily(who, "nim"))
        assert not (await effort(club, problem, who)).helped


async def test_a_hint_or_an_analysis_one_move_away_marks_nothing(club):
    await club.services[CoachService].hint(
        ALICE, Ref((await against_hard(club, ALICE, "2 3 4")).id)
    )
    await analyse(club, ALICE, piles("2,3,1"))
    assert keeps_streak(await club.services[PuzzleService].daily(ALICE, "nim"))


async def test_ordinary_play_waits_for_no_daily_puzzle(club, dailies_made):
    await against_hard(club, ALICE, "2 3 4")
    await club.services[ProblemService].create(ALICE, piles("1,2"), "")
    match = await against_hard(club, ALICE, "3 5 7")
    await club.services[CoachService].hint(ALICE, Ref(match.id))
    await club.services[MatchService].resign(ALICE, Ref(match.id))
    await club.services[CoachService].review(ALICE, Ref(match.id))
    assert not dailies_made


@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize("sure", [False, True])
@pytest.mark.parametrize("way", ["analyse", "hint", "review"])
async def test_asking_about_the_daily_puzzle_costs_the_streak_only_after_a_yes(
    club, way, sure, opened
):
    services, image = club.services, piles("5,3,2")
    if opened:
        await services[PuzzleService].daily(ALICE, "nim")
    ref = Ref((await services[PositionService].play(ALICE, image, HARD, Seat.FIRST)).id)
    if way == "review":
        await services[MatchService].resign(ALICE, ref)

    async def ask(sure):
        if way == "analyse":
            return await analyse(club, ALICE, image, sure)
        return await getattr(services[CoachService], way)(ALICE, ref, sure)

    with pytest.raises(CountsAsHelp):
        await ask(False)
    if sure:
        await ask(True)
        await ask(False)  # Nothing more is at stake, so there is no second question.
    assert keeps_streak(await services[PuzzleService].daily(ALICE, "nim")) != sure


async def test_solving_two_related_problems_marks_neither(club):
    posted = [
        await club.services[ProblemService].create(ALICE, piles(t), "") for t in ("4,7", "4,6")
    ]
    for problem in posted:
        await club.services[ProblemService].attempt(BOB, problem)
    assert not any([(await effort(club, problem)).helped for problem in posted])


@pytest.mark.parametrize("in_private", [False, True])
async def test_an_analysis_of_a_problem_before_solve_is_help(club, in_private):
    problem = await club.services[ProblemService].create(ALICE, piles("4,7"), "")
    await club.beat(BOB, CAROL)
    bob = replace(BOB, venue=Venue.direct(9)) if in_private else BOB
    with pytest.raises(CountsAsHelp):
        await analyse(club, bob, piles("7,4"))
    assert not (await effort(club, problem)).tries
    await analyse(club, bob, piles("7,4"), sure=True)
    assert (await club.services[ProblemService].attempt(BOB, problem)).assisted
    found = await effort(club, problem)
    assert found.helped and found.tries == 1


async def test_a_problem_is_nothing_to_its_author_or_to_a_stranger(club):
    problem = await club.services[ProblemService].create(ALICE, piles("4,7"), "")
    for who in (ALICE, replace(BOB, venue=Venue.server(7, 8))):
        await analyse(club, who, problem.setup)
    assert not (await club.services[ProblemService].tally(problem.id)).attempts


async def test_a_yes_does_not_open_a_rated_position(club):
    await club.start(piles="7 11 19")
    for text in ("7,11,19", "7,11,12"):
        with pytest.raises(errors.RatedPosition):
            await analyse(club, ALICE, piles(text), sure=True)


async def test_a_replaced_practice_puzzle_is_said_to_be_over(club):
    old, _ = [
        await club.services[PuzzleService].practice(ALICE, "nim", Level.EASY, {}) for _ in range(2)
    ]
    with pytest.raises(PuzzleOver):
        await club.play(old, str(old.rules.moves(old.position)[0]))
