"""Arenas: their pairing and scoring as rules, and then through the services."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import combinations
from random import Random

import pytest

from bot.features.matches.boards import BoardService
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.service import MatchService
from bot.features.matches.venue import Venue
from bot.features.moderation.service import ModerationService
from bot.features.privacy.service import PrivacyService
from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.rules import ARENA, KNOCKOUT, SWISS, arena, errors
from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.league import Every
from bot.features.tournaments.rules.pairing import Effort, Pairing, Result, seats_so_far
from bot.features.tournaments.rules.scores import scores
from bot.features.tournaments.rules.tournament import Plan, Tournament, expected_length
from bot.features.tournaments.service import TournamentRef, TournamentService
from tests.features.club import ALICE, GUILD, caller, open_club
from tests.features.tournaments.test_service import NTT, live, play_all, run_out, started

START = datetime(2026, 1, 5, 12, tzinfo=UTC)


def begun(players, minutes=30):
    crosstable = Crosstable.create(ARENA, minutes=minutes)
    plan = Plan.usual(NTT, crosstable)
    held = Tournament(venue=ALICE.venue, plan=plan, crosstable=crosstable, created_at=START)
    for number in range(1, players + 1):
        held = held.joined(caller(number).player, 2000 - number, START)
    return held.started(Random(0), START)


def ended(held, pairing, result, at, effort=Effort.FULL):
    done = replace(pairing, result=result, ended_at=at, effort=effort)
    pairings = tuple(done if p == pairing else p for p in held.crosstable.pairings)
    return replace(held, crosstable=replace(held.crosstable, pairings=pairings))


def points(held):
    return {row.entrant.number: row.points for row in scores(held.crosstable)}


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("W D L", 3),
        ("W W W W", 12),
        ("W W D W", 8),
        ("W W L W", 6),
        ("W W void W", 8),
        ("W W missed W", 6),
        ("thrown thrown thrown", 0),
        ("quick quick quick W", 4),
        ("W W quick thrown W", 10),
    ],
)
def test_scoring(story, expected):
    meanings = {
        "W": (Result.FIRST_WON, Effort.FULL),
        "D": (Result.DRAWN, Effort.FULL),
        "L": (Result.SECOND_WON, Effort.FULL),
        "void": (Result.VOID, Effort.FULL),
        "missed": (Result.FIRST_FORFEITED, Effort.QUICK),
        "quick": (Result.FIRST_WON, Effort.QUICK),
        "thrown": (Result.FIRST_WON, Effort.NONE),
    }
    own = [
        Pairing(n, n, 1, 2, meanings[word][0], effort=meanings[word][1])
        for n, word in enumerate(story.split(), 1)
    ]
    assert arena.tally(1, own)[0] == expected


def may_meet(last, one, other):
    return last.get(one) != other and last.get(other) != one


@pytest.mark.parametrize("seed", range(16))
def test_pairing_and_scoring_hold_whatever_people_do(seed):
    """The test keeps its own books of who is there, who is free and who has how many points."""
    rng, players = Random(seed), 2 + seed % 8
    held, end = begun(players, minutes=5), START + timedelta(minutes=5)
    there = dict.fromkeys(range(1, players + 1), START)
    last, out, rested, score, row = {}, set(), {}, dict.fromkeys(there, 0), {}
    for second in range(0, 312, 3):
        now = START + timedelta(seconds=second)
        for pairing in [p for p in held.crosstable.pairings if p.is_open and rng.random() < 0.15]:
            result = rng.choice([Result.FIRST_WON, Result.SECOND_WON, Result.DRAWN] * 3 + [None])
            if result is None:  # Nobody came, as far as the standings go.
                result = Result.BOTH_FORFEITED
                there = {n: at for n, at in there.items() if n not in pairing.entrants}
            held = ended(held, pairing, result, now)
            for n in pairing.entrants:
                rested[n], share = now + timedelta(seconds=6), pairing.ended(result).score(n)
                score[n] += 2 * share * (1 + (row.get(n, 0) >= 2)) * (now <= end)
                row[n] = row.get(n, 0) + 1 if share == 1 else 0
        playing = {n for p in held.crosstable.pairings if p.is_open for n in p.entrants}
        number, deed = rng.randint(1, len(score) + 1), rng.random() if now < end else 1
        if deed < 0.15 and number not in there.keys() | out:
            held, there[number] = held.joined(caller(number).player, 1500, now), now
            score.setdefault(number, 0)
        elif 0.15 < deed < 0.22 and number in there:
            held = held.sitting_out(caller(number).player)
            del there[number]
        elif 0.22 < deed < 0.24 and number in there.keys() - playing:  # A ban or an erasure.
            held = held.without(number, Exit.REMOVED)
            out.add(number)
            del there[number]

        before, held = held, held.stepped(now, UTC)
        new = held.crosstable.pairings[len(before.crosstable.pairings) :]
        free = {n: max(at, rested.get(n, at)) for n, at in there.items() if n not in playing}
        free = {n: at for n, at in free.items() if at <= now < end}
        paired = [n for pairing in new for n in pairing.entrants]

        fit = partial(may_meet, last if len(there) > 2 else {})
        assert len(paired) == len(set(paired)) and set(paired) <= free.keys()
        assert all(fit(*pairing.entrants) for pairing in new)
        waiting = free.keys() - paired
        assert not any(fit(*two) for two in combinations(waiting, 2))
        for pairing in new:
            for n in pairing.entrants:
                other = pairing.opponent_of(n)
                assert not any(free[w] < free[n] and fit(w, other) for w in waiting)
            seats = seats_so_far(before.crosstable.pairings)
            assert seats[pairing.first].balance <= seats[pairing.second].balance
        last |= {n: p.opponent_of(n) for p in new for n in p.entrants}
        assert points(held) == score
        assert held.stage is (Stage.RUNNING if now < end else Stage.FINISHED)
        assert held.stepped(now, UTC) == held  # As after a restart.
    assert not out & held.places.keys()


def test_winners_meet_winners_within_seconds():
    held, over = begun(8).stepped(START, UTC), START + timedelta(seconds=61.5)
    winners = {pairing.first for pairing in held.crosstable.pairings}
    for pairing in held.crosstable.pairings:
        held = ended(held, pairing, Result.FIRST_WON, over)
    due = held.next_step_at(over)
    assert held.stepped(over, UTC) == held and due - over <= timedelta(seconds=6)
    new = held.stepped(due, UTC).crosstable.pairings[4:]
    assert sorted(len(winners & set(pairing.entrants)) for pairing in new) == [0, 0, 2, 2]


@pytest.mark.parametrize(
    ("format", "options", "refusal"),
    [
        (ARENA, {"minutes": 4}, errors.MinutesOutOfRange),
        (ARENA, {"minutes": 361}, errors.MinutesOutOfRange),
        (ARENA, {"rounds": 3}, errors.RoundsAreFixed),
        (ARENA, {"every": Every.DAY}, errors.CannotBeLeague),
        (KNOCKOUT, {"every": Every.DAY}, errors.CannotBeLeague),
        (SWISS, {"minutes": 30}, errors.MinutesNeedArena),
    ],
)
def test_an_option_of_another_format_is_refused(format, options, refusal):
    with pytest.raises(refusal):
        Crosstable.create(format, **options)


def test_the_expected_length_follows_the_rounds_the_legs_and_the_clock():
    held = begun(8, minutes=45)
    assert expected_length(held) == timedelta(minutes=45)
    swiss = replace(held, crosstable=replace(held.crosstable, format=SWISS, minutes=None))
    assert expected_length(swiss) == timedelta(seconds=3 * 285)
    league = replace(swiss, crosstable=replace(swiss.crosstable, every=Every.WEEK))
    assert expected_length(league) == timedelta(weeks=3)


async def later(club, held, seconds=7, **how):
    club.clock.advance(seconds=seconds)
    return await club.services[RoundService].advance(held.id, **how)


async def test_a_ban_an_erasure_and_restarts_and_then_a_match_that_outlasts_the_end(
    database_url, solvers
):
    async with open_club(database_url, solvers) as club:
        held = await started(club, 4, ARENA, weekly=True, variant=NTT)
        await play_all(club)
    async with open_club(database_url, solvers, club.clock) as club:
        held = await later(club, held)
        assert sorted(points(held).values()) == [0, 0, 2, 2] and held.crosstable.playing == 2
        one, other = await live(club)
        await club.services[ModerationService].ban(GUILD, one.people[0])
        await club.services[PrivacyService].erase(other.people[0])
        await later(club, held, 0)
    async with open_club(database_url, solvers, club.clock) as club:
        held = await later(club, held)
        (last,) = await live(club)
        assert set(last.people) == {one.people[1], other.people[1]}
        assert sum(points(held).values()) == 4  # Walkovers before any move give nothing.
        over = await later(club, held, 30 * 60)
        assert over.stage is Stage.FINISHED and {p for _, p in over.podium} == set(last.people)
        await play_all(club)
        assert (await club.reload(last)).ratings
        after = await later(club, held)
        assert (points(after), after.places) == (points(held), over.places)
        following, _ = await club.services[TournamentService].listed(GUILD)
        assert following.crosstable == Crosstable.create(ARENA) and following.plan.weekly


async def test_a_no_show_is_paused_until_they_join_again(club):
    held = await started(club, 2, ARENA)
    (match,) = await live(club)
    await run_out(club, match)
    assert (await later(club, held)).crosstable.playing == 0
    absent = Caller(match.people[0], match.venue)
    await club.services[TournamentService].join(absent, TournamentRef(held.id))
    assert (await later(club, held, 0)).crosstable.playing == 1


async def test_a_friend_who_keeps_resigning_gives_no_more_than_one_win(club):
    held = await started(club, 2, ARENA, variant=NTT)
    for plies, total in ((0, 0), (2, 2), (2, 2), (4, 2)):
        (match,) = await live(club)
        for _ in range(plies):
            match = await club.play(match, str(match.rules.moves(match.position)[0]))
        await club.services[MatchService].resign(caller(2), Ref(match.id))
        assert points(await later(club, held)) == {1: total, 2: 0}


async def test_threads_are_used_again_but_not_a_channel_that_a_board_was_brought_to(club):
    held = await started(club, 4, ARENA)
    for match, place in zip(await live(club), (71, 99), strict=True):
        await club.services[BoardService].place(match, Venue.server(GUILD, place), 5)
    await play_all(club)
    await later(club, held, is_table=lambda venue, channel_id: channel_id == 71)
    assert sorted(match.venue.channel_id for match in await live(club)) == [55, 71]
