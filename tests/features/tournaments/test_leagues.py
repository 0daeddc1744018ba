"""Leagues: their schedule, skipped rounds, and matches that outlast a round."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.rules import ROUND_ROBIN, SWISS, errors
from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.league import Every
from bot.features.tournaments.rules.tournament import Plan
from bot.features.tournaments.service import TournamentRef, TournamentService
from tests.features.club import ALICE, caller
from tests.features.tournaments.test_arenas import later, points
from tests.features.tournaments.test_service import NTT, SECOND_WINS, live, play_all

DAY = 24 * 60 * 60


async def league(club, players, format=SWISS, rounds=None, variant=SECOND_WINS, legs=1):
    service, crosstable = (
        club.services[TournamentService],
        Crosstable.create(format, rounds, every=Every.DAY),
    )
    plan = Plan(variant=variant, fresh=False, legs=legs, clock=Plan.usual(NTT, crosstable).clock)
    ref = TournamentRef((await service.create(ALICE, crosstable, plan)).id)
    for number in range(1, players + 1):
        await service.join(caller(number), ref)
    await service.start(ALICE, ref)
    return await club.services[RoundService].advance(ref.id)


@pytest.mark.parametrize(
    ("every", "opens", "ends"),
    [
        (Every.DAY, (3, 28, 19), (3, 29, 19)),  # The clocks go forward in between.
        (Every.DAY, (3, 29, 19), (3, 30, 19)),
        (Every.DAY, (3, 30, 18), (3, 31, 19)),  # After downtime.
        (Every.WEEK, (3, 27, 19), (4, 3, 19)),
        (Every.WEEK, (4, 4, 8), (4, 10, 19)),
    ],
)
def test_rounds_end_at_the_same_local_time(every, opens, ends):
    zone = ZoneInfo("Europe/Berlin")
    began, now = (datetime(2026, *at, tzinfo=zone).astimezone(UTC) for at in ((3, 27, 19), opens))
    assert every.round_ends(began, now, zone) == datetime(2026, *ends, tzinfo=zone)


@pytest.mark.parametrize("format", [SWISS, ROUND_ROBIN], ids=lambda format: format.name)
async def test_rounds_wait_for_their_day_and_skipping_two_withdraws_nobody(club, format):
    held = await league(club, 4, format)
    service, ref = club.services[TournamentService], TournamentRef(held.id)
    await play_all(club)
    own = points(await later(club, held))[1]
    for round in (1, 2):
        await service.sit_out(ALICE, ref)
        await service.sit_out(caller(2), ref)
        await service.join(caller(2), ref)
        held = await later(club, held)
        assert (held.crosstable.round, held.stage) == (round, Stage.RUNNING)
        assert held.next_step_at(club.clock()) == held.began_at + timedelta(days=round)
        held = await later(club, held, DAY)
        assert [ALICE.player in match.people for match in await live(club)] == [False]
        await play_all(club)
    with pytest.raises(errors.NoRoundToSkip):
        await service.sit_out(ALICE, ref)
    held = await later(club, held)
    assert held.stage is Stage.FINISHED and points(held)[1] == own
    assert not any(entrant.withdrawn for entrant in held.crosstable.entrants)


async def test_a_round_that_everyone_skips_does_not_end_the_league(club):
    held = await league(club, 4)
    await play_all(club)
    for number in range(1, 5):
        await club.services[TournamentService].sit_out(caller(number), TournamentRef(held.id))
    assert (await later(club, held, DAY)).crosstable.playing == 0
    assert (await later(club, held, DAY)).crosstable.playing == 2


@pytest.mark.parametrize(
    ("hours", "loser"),
    [((), 0), ((23,), 0), ((1,), 1), ((1, 1), 0), ((1, 22), 1), ((1, 1, 21), 0)],
)
@pytest.mark.parametrize("legs", [1, 2])
async def test_whoever_has_taken_longer_loses_even_after_a_last_minute_move(
    club, hours, loser, legs
):
    held = await league(club, 2, variant=NTT, legs=legs)
    (match,) = await live(club)
    for thought in hours:
        club.clock.advance(hours=thought)
        match = await club.play(match, str(match.rules.moves(match.position)[0]))
    held = await later(club, held, DAY - 3600 * sum(hours))
    assert held.stage is Stage.FINISHED and not await live(club)
    assert points(held)[held.entrant(match.people[1 - loser]).number] == 1
