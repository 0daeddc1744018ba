"""Clocks for a whole match: a player pays for their own thinking, and for nothing else."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.features.matches.clocks.rules import Clock
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.errors import TooLate
from bot.features.matches.match import Match
from bot.features.matches.requests import Ref
from bot.features.matches.series import Leg
from bot.features.matches.service import MatchService
from bot.games.outcome import Outcome, Reason
from bot.games.rules import Seat
from tests.features.club import ALICE, BOB, ONLY_SHARD, open_club

WHOLE = [clock for clock in Clock if clock.increment]
SECOND = timedelta(seconds=1)
NOON = datetime(2026, 1, 5, 12, tzinfo=UTC)


def begun(clock, **more):
    return Match(
        venue=ALICE.venue,
        variant="nim:classic:wins:25,25",
        players=(ALICE.player, BOB.player),
        host=Seat.FIRST,
        clock=clock,
        created_at=NOON,
        changed_at=NOON,
        **more,
    ).begun(NOON)


@pytest.mark.parametrize("clock", WHOLE)
def test_each_has_their_time_less_their_thinking_plus_their_increments(clock):
    for seed in range(40):
        rng, match, now = Random(seed), begun(clock), NOON
        owed = [clock.length, clock.length]
        for _ in range(20):
            seat = match.turn
            now += rng.choice((0, 0.2, 40, 900)) * SECOND  # Until Discord shows the board.
            match = match.shown(now)
            assert match.deadline == now + owed[seat]
            thought, outage = owed[seat] * rng.random() / 4, rng.choice((0, 0, 3600)) * SECOND
            match = replace(match, deadline=match.deadline + outage)
            tapped = now + thought + outage
            now = tapped + rng.choice((0, 2.5)) * SECOND  # In the bot's queue.
            match = match.play(match.player(seat), "a:1", now, tapped)
            owed[seat] += clock.increment - thought
            assert list(map(match.time_left, Seat)) == owed


def test_time_that_is_given_back_never_adds_to_what_a_turn_began_with():
    match = begun(Clock.ONE_PLUS_TWO)
    match = replace(match, deadline=match.deadline + 500 * SECOND)
    assert match.play(ALICE.player, "a:1", NOON + 5 * SECOND).time_left(Seat.FIRST) == 62 * SECOND


def test_an_undo_charges_the_running_clock_and_takes_the_increment_back():
    match = begun(Clock.THREE_PLUS_TWO).play(ALICE.player, "a:1", NOON + 10 * SECOND)
    now = NOON + 40 * SECOND
    match = match.undo(ALICE.player, now).answer_undo(BOB.player, True, now)
    assert list(map(match.time_left, Seat)) == [170 * SECOND, 150 * SECOND]
    assert match.deadline == now + 170 * SECOND


def test_each_leg_has_its_own_time():
    match = begun(Clock.THREE_PLUS_TWO, leg=Leg(1)).play(ALICE.player, "a:1", NOON + 99 * SECOND)
    now = NOON + 200 * SECOND
    assert match.resign(BOB.player, now).second_leg(now).deadline == now + 180 * SECOND


def test_a_clock_for_each_move_gives_each_turn_its_whole_time():
    match = begun(Clock.FIVE_MINUTES).play(ALICE.player, "a:1", NOON + 99 * SECOND)
    assert match.deadline == NOON + 399 * SECOND
    taken = [match.time_taken(seat, NOON + 100 * SECOND) for seat in Seat]
    assert taken == [99 * SECOND, SECOND]


async def test_a_restart_costs_nothing_and_then_the_flag_falls(database_url, solvers):
    async def think(club, seconds):
        for _ in range(seconds // 10):
            club.clock.advance(seconds=10)
            await club.services[ClockService].beat(ONLY_SHARD)

    async with open_club(database_url, solvers) as club:
        await club.services[ClockService].beat(ONLY_SHARD)
        match = await club.play(await club.start(clock=Clock.ONE_PLUS_TWO), "a:1", "b:1")
        await think(club, 40)
    club.clock.advance(hours=5)
    async with open_club(database_url, solvers, club.clock) as club:
        await club.services[ClockService].beat(ONLY_SHARD)
        match = await club.reload(await club.play(await club.reload(match), "c:1", "a:1"))
        assert round(match.time_left(Seat.FIRST) / SECOND) == 62 - 40 + 15 + 2
        await think(club, 40)
        with pytest.raises(TooLate):
            late = replace(ALICE, asked_at=club.clock())
            await club.services[MatchService].play(late, Ref(match.id), "b:1")
        assert (await club.reload(match)).outcome == Outcome(Reason.TIMED_OUT, Seat.SECOND)
