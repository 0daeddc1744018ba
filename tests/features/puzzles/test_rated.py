import json
from dataclasses import replace

import pytest

from bot.features.coach.guard import CountsAsHelp
from bot.features.coach.service import CoachService
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.matches.venue import Venue
from bot.features.privacy.service import PrivacyService
from bot.features.puzzles import store
from bot.features.puzzles.rated import PuzzleRating
from bot.features.puzzles.rated_service import RatedService
from bot.features.puzzles.service import PuzzleService
from bot.features.ratings.service import StandingService
from bot.games.players import Level
from tests.features.club import ALICE
from tests.features.puzzles.playing import latest, let_time_run_out, move, solve

IN_DM = replace(ALICE, venue=Venue.direct(7))


async def start(club, who=ALICE):
    return await club.services[RatedService].next(who, "nim")


async def rating(club):
    return await club.services[RatedService].rating(ALICE.player.id, "nim")


async def test_a_clean_solve_raises_a_rating_that_follows_its_player(club):
    solved = await solve(club, await start(club))
    assert 1500 == solved.kind.before < solved.kind.after
    table = await club.services[StandingService].leaderboard(ALICE, "nim", PuzzleRating.table)
    assert table.own.entry == PuzzleRating(solved.kind.after, 1, 1)
    assert (await start(club, IN_DM)).kind.before == solved.kind.after


async def test_the_first_wrong_try_loses_at_once_and_only_once(club):
    puzzle = await move(club, await start(club), wins=False)
    lost = await rating(club)
    assert not puzzle.outcome and lost.rating == puzzle.kind.after < 1500
    assert (await solve(club, puzzle, wrong_tries=1)).won_by_host
    assert await rating(club) == lost == PuzzleRating(lost.rating, 1, 0)


@pytest.mark.parametrize("way", ["hint", "analysis elsewhere"])
async def test_help_is_asked_about_and_then_loses(club, way):
    puzzle, coach = await start(club), club.services[CoachService]

    def ask(sure):
        if way == "hint":
            return coach.hint(ALICE, Ref.to(puzzle), sure)
        return coach.analyse(IN_DM, puzzle.rules, puzzle.position, sure)

    with pytest.raises(CountsAsHelp):
        await ask(sure=False)
    assert await rating(club) == PuzzleRating()
    await ask(sure=True)
    assert (await rating(club)).rating == (await latest(club, puzzle)).kind.after < 1500


async def test_walking_away_dodges_nothing(club):
    puzzle = await start(club)
    await club.services[PuzzleService].practice(ALICE, "nim", Level.EASY, {})
    assert await start(club) == puzzle
    moved = await start(club, IN_DM)
    assert moved == replace(puzzle, venue=IN_DM.venue) == await latest(club, moved)
    await club.services[MatchService].resign(IN_DM, Ref(moved.id))
    given_up = await rating(club)
    assert given_up.rating < 1500

    await let_time_run_out(club, await start(club))
    assert (await rating(club)).rating < given_up.rating


async def test_the_last_500_are_remembered(club):
    who, old = ALICE.player.id, [f"{n:08}" for n in range(500)]
    database = club.services.database
    await database.write(lambda s: store.note(s, who, "nim", recent=" ".join(old)))
    for _ in range(12):
        await club.services[MatchService].resign(ALICE, Ref.to(await start(club)))
    _, recent = await database.read(lambda s: store.rated_so_far(s, who, "nim"))
    assert recent[:-12] == old[12:] and len(set(recent)) == 500


async def test_it_is_exported_and_erased_with_a_puzzle_open(club):
    solved = await solve(club, await start(club))
    await start(club)
    privacy = club.services[PrivacyService]

    async def exported():
        (file,) = await privacy.export(ALICE.player)
        return json.loads(file.data)

    before = await exported()
    assert before["puzzle_records"][0]["rating"] == solved.kind.after
    assert before["matches"][0]["puzzle_rating"]["after"] == solved.kind.after
    await privacy.erase(ALICE.player)
    assert not any(rows for name, rows in (await exported()).items() if name != "user")
