"""Races and restarts, on both databases."""

import asyncio

import pytest

from bot.features.challenges.rematches import RematchService
from bot.features.challenges.service import ChallengeService
from bot.features.coach.service import CoachService
from bot.features.matches import errors
from bot.features.matches.board_rows import CLOSED
from bot.features.matches.boards import BoardService
from bot.features.matches.clocks.rules import Clock
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.computer import ComputerService
from bot.features.matches.match import Match, Status
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Table
from bot.games.errors import Refusal
from bot.games.outcome import Outcome, Reason
from bot.games.players import Computer, Level
from bot.games.rules import Seat
from db.failure import StorageFailed
from db.shards import Shard
from tests.features.club import ALICE, BOB, CAROL, ONLY_SHARD, caller, open_club


async def race(*attempts):
    """Those that succeeded. The others must have been refused."""
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    for outcome in outcomes:
        assert isinstance(outcome, Refusal) or not isinstance(outcome, Exception), repr(outcome)
        assert not isinstance(outcome, StorageFailed)
    return [outcome for outcome in outcomes if outcome and not isinstance(outcome, Refusal)]


async def test_a_match_comes_back_whole_after_a_restart(club, database_url, solvers):
    match = await club.start(game="tactix", board="ring", rules="game-3", rated=False)
    match = await club.play(match, "a1-c1", "e5")
    match = await club.services[MatchService].undo(BOB, Ref.to(match))
    finished = await club.beat(ALICE, CAROL)
    async with open_club(database_url, solvers) as again:
        for original in (match, finished):
            loaded = await again.reload(original)
            assert loaded == original
            assert [p.name for p in loaded.players] == [p.name for p in original.players]


async def test_of_many_taps_on_one_board_one_counts(club):
    match = await club.start(game="ntt")
    taps = [
        club.services[MatchService].play(ALICE, Ref.to(match), f"a1={n}") for n in (1, 1, 3, 5, 7)
    ]
    (played,) = await race(*taps)
    assert await club.reload(match) == played and len(played.moves) == 1


async def test_of_two_people_accepting_one_gets_the_match(club):
    offer = (await club.services[ChallengeService].start(ALICE, None, club.terms())).match
    (match,) = await race(
        *(club.services[ChallengeService].accept(c, Ref(offer.id)) for c in (BOB, CAROL))
    )
    assert await club.reload(offer) == match


async def test_a_challenge_or_a_rematch_sent_twice_at_once_is_made_once(club):
    challenges = club.services[ChallengeService]
    assert (
        len(await race(*(challenges.start(ALICE, CAROL.player, club.terms()) for _ in range(5))))
        == 1
    )
    over = Ref((await club.beat(ALICE, BOB)).id)
    assert (
        len(
            await race(
                *(club.services[RematchService].rematch(who, over) for who in (ALICE, BOB, ALICE))
            )
        )
        == 1
    )


async def test_a_last_move_a_resignation_and_a_timeout_give_one_result(club):
    async def with_its(attempt, outcome):
        return (done := await attempt) and (done, outcome)

    async def time_out(match):
        after = await club.run_out(match)
        return after if after.outcome.reason is Reason.TIMED_OUT else None

    services = club.services
    await services[ClockService].beat(ONLY_SHARD)
    for turn in range(3):
        match = await club.start(piles="1 1 1", clock=Clock.ONE_MINUTE)
        match = await club.play(match, "a:1", "b:1")
        for _ in range(4):  # With heartbeats, or the minute would be an outage.
            club.clock.advance(seconds=16)
            await services[ClockService].beat(ONLY_SHARD)
        attempts = [
            services[MatchService].play(ALICE, Ref.to(match), "c:1"),
            services[MatchService].resign(ALICE, Ref(match.id)),
            time_out(match),
        ]
        outcomes = [
            Outcome(Reason.PLAYED_OUT, Seat.FIRST),
            Outcome(Reason.RESIGNED, Seat.SECOND),
            Outcome(Reason.TIMED_OUT, Seat.SECOND),
        ]
        entries = [with_its(*pair) for pair in zip(attempts, outcomes, strict=True)]
        ((winner, outcome),) = await race(*entries[turn:], *entries[:turn])
        stored = await club.reload(match)
        assert stored == (winner if isinstance(winner, Match) else winner.match)
        assert stored.outcome == outcome
    table = await services[StandingService].leaderboard(ALICE, "nim", Table.RATINGS)
    assert [sum(standing.entry.record) for standing in table.standings] == [3, 3]


async def test_the_computers_move_is_dropped_if_the_match_went_another_way(club):
    matches, computer = club.services[MatchService], club.services[ComputerService]
    match = (
        await club.services[ChallengeService].start(ALICE, Computer(Level.HARD), club.terms())
    ).match
    asked = await club.play(match, "a:1")
    answer = await computer.think(asked)
    changed = await club.play(await matches.undo(ALICE, Ref.to(asked)), "c:7")
    assert await computer.play(asked, answer) is None
    (answered,) = await race(*(computer.play(changed, "b:2") for _ in range(3)))
    assert answered.moves == ("c:7", "b:2")


async def test_a_hint_is_not_forgotten_when_a_move_races_it(club):
    match = await club.start(rated=False)
    done = await race(
        club.services[CoachService].hint(ALICE, Ref(match.id)),
        club.services[MatchService].play(ALICE, Ref.to(match), "a:1"),
    )
    stored = await club.reload(match)
    assert stored.moves == ("a:1",) and stored.assisted == (len(done) == 2)


async def test_a_button_of_another_match_with_the_same_id_is_refused(club):
    match = await club.start()
    with pytest.raises(errors.NoSuchMatch):
        await club.services[MatchService].play(
            ALICE, Ref(match.id, match.stamp + 1, match.version), "a:1"
        )


async def test_each_shard_sweeps_its_own_servers_and_is_owed_its_own_outage(club):
    clocks, shards = club.services[ClockService], [Shard(0, 2), Shard(1, 2)]
    guild_ids = [(2**38 + n) << 22 | 12345 for n in range(2)]
    for shard in shards:
        await clocks.beat(shard)
    started = [
        await club.start(caller(1, g), caller(2, g), clock=Clock.ONE_MINUTE) for g in guild_ids
    ]
    started = [await club.play(match, "a:1", "b:1") for match in started]
    for _ in range(7):
        club.clock.advance(seconds=10)
        await clocks.beat(shards[0])
    assert [await clocks.overdue(shard) for shard in shards] == [[m.id] for m in started]

    await clocks.beat(shards[1])
    for shard, match in zip(shards, started, strict=True):
        await clocks.run_out([match.id], shard)
    assert [(await club.reload(m)).status for m in started] == [Status.FINISHED, Status.LIVE]


async def test_a_closed_challenge_is_forgotten_after_a_day(club):
    clocks = club.services[ClockService]
    await clocks.beat(ONLY_SHARD)
    offer = (await club.services[ChallengeService].start(ALICE, BOB.player, club.terms())).match
    await club.services[ChallengeService].decline(BOB, Ref(offer.id))
    club.clock.advance(hours=25)
    (row,) = await club.due(CLOSED)
    await club.services[BoardService].delete(row.id)
    with pytest.raises(errors.NoSuchMatch):
        await club.reload(offer)
    assert (await club.start()).id > offer.id
