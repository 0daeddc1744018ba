"""Whole tournaments with random results, withdrawals, voids and late joiners."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot.features.tournaments.rules import KNOCKOUT, ROUND_ROBIN, SWISS
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.errors import TooLateToJoin, TournamentFull
from bot.features.tournaments.rules.knockout import bracket
from bot.features.tournaments.rules.pairing import Result
from bot.features.tournaments.rules.scores import podium, scores
from tests.features.tournaments.steps import Crosstable, next_step

PLAYED = [Result.FIRST_WON, Result.SECOND_WON] * 2 + [Result.DRAWN]
UNPLAYED = [Result.FIRST_FORFEITED, Result.SECOND_FORFEITED, Result.BOTH_FORFEITED, Result.VOID]


def play(format, size, random, trouble, rounds=None):
    """Yields each step with the tournament before it, and checks what holds in every format."""
    crosstable = Crosstable.create(format, rounds)
    for _ in range(size):
        crosstable = crosstable.join(random.randrange(1000, 2000, 50))
    moving = tuple(replace(each, moved=True) for each in crosstable.entrants)
    crosstable = replace(crosstable, entrants=moving).start(random)
    for _ in range(1000):
        step = next_step(crosstable)
        check_step(crosstable, step)
        yield crosstable, step
        if step.finished:
            check_ending(step.crosstable)
            return
        crosstable = disturbed(with_results(step.crosstable, random, trouble), random, trouble)
    pytest.fail("The tournament never ended.")


def with_results(crosstable, random, trouble):
    share = random.choice((0.5, 1, 1)) if len(crosstable.entrants) < 20 else 1
    pairings = [
        replace(each, result=random.choice(UNPLAYED if random.random() < trouble else PLAYED))
        if each.is_open and random.random() < share
        else each
        for each in crosstable.pairings
    ]
    random.shuffle(pairings)
    return replace(crosstable, pairings=tuple(pairings))


def disturbed(crosstable, random, trouble):
    while random.random() < trouble:
        why = random.choice((Exit.LEFT, Exit.REMOVED))
        crosstable = crosstable.withdraw(random.choice(crosstable.entrants).number, why)
    if random.random() < trouble:
        crosstable = crosstable.record(random.choice(crosstable.pairings).key, Result.VOID)
    if random.random() < trouble:
        with suppress(TooLateToJoin, TournamentFull):
            crosstable = crosstable.join(1500)
    return crosstable


def check_step(before, step):
    after = step.crosstable
    stored = {each.key: each for each in before.pairings}
    assert len({each.key for each in step.paired} - stored.keys()) == len(step.paired)
    assert set(after.pairings) == {*stored.values(), *step.paired}
    gone = {each.number for each in after.entrants if each.withdrawn}
    assert gone == {each.number for each in before.entrants if each.withdrawn} | {*step.withdrawn}

    playing = [number for each in after.pairings if each.is_open for number in each.entrants]
    assert bool(playing) != step.finished
    assert len(playing) == len(set(playing))
    assert gone.isdisjoint(playing)
    missed = Counter(number for each in after.pairings for number in each.absent)
    assert all(number in gone for number, count in missed.items() if count >= 2)
    assert {each.round for each in after.pairings if each.is_open} <= {after.round}
    assert after.round <= after.rounds
    assert next_step(after).waits


def check_ending(crosstable):
    assert crosstable.stage is Stage.FINISHED
    table = scores(crosstable)
    assert sorted(row.entrant.number for row in table) == list(range(1, len(table) + 1))
    assert len(table) == len(crosstable.entrants)
    places = podium(crosstable)
    assert [each.place for each in places] == sorted(each.place for each in places)
    assert {each.place for each in places} <= {1, 2, 3}
    assert all(each.entrant.moved and not each.entrant.withdrawn for each in places)


def seat_balances(crosstable):
    balances = Counter()
    for each in crosstable.pairings:
        if each.was_played:
            balances.update({each.first: 1, each.second: -1})
    return balances


def half_points(crosstable):
    scores = Counter()
    for each in crosstable.pairings:
        scores.update(each.entrants if each.result is Result.DRAWN else [each.winner] * 2)
    return scores


def legal_rounds(numbers, met):
    """By brute force. ``None`` among the numbers is the bye."""
    if not numbers:
        yield []
    for other in numbers[1:]:
        if frozenset((numbers[0], other)) not in met:
            for pairs in legal_rounds([n for n in numbers[1:] if n != other], met):
                yield [(numbers[0], other), *pairs]


def lasts(numbers, met, rounds):
    """Whether so many more rounds can be paired with no repeat."""

    def has_apart(ways, count):
        """Their order is of no account, so each set of them is tried in just one."""
        return not count or any(
            has_apart(tuple(filter(way.isdisjoint, ways[place:])), count - 1)
            for place, way in enumerate(ways[: max(len(ways) - count + 1, 0)], 1)
        )

    ways = tuple(frozenset(map(frozenset, pairs)) for pairs in legal_rounds(numbers, met))
    unmet = Counter(number for pair in frozenset().union(*ways) for number in pair)
    return all(unmet[number] >= rounds for number in numbers) and has_apart(ways, rounds)


def check_swiss_round(before, step):
    active = [each.number for each in step.crosstable.entrants if not each.withdrawn]
    if step.paired:
        assert sorted(n for each in step.paired for n in each.entrants) == sorted(active)
        assert sum(each.second is None for each in step.paired) == len(active) % 2
    if step.finished:
        assert step.crosstable.round == step.crosstable.rounds or len(active) < 2
    if len(active) > 8 or not step.paired:
        return
    before = replace(before, pairings=tuple(set(step.crosstable.pairings) - set(step.paired)))
    met = {frozenset((each.first, each.second)) for each in before.pairings}
    field = active + [None] * (len(active) % 2)
    ahead = next(n for n in range(before.rounds - before.round, -1, -1) if lasts(field, met, n))
    if not ahead:
        return
    scores, seats = half_points(before), seat_balances(before)

    def faults(pairs):
        games = [pair for pair in pairs if None not in pair]
        return (
            sum(min(seats[a], seats[b]) >= 2 or max(seats[a], seats[b]) <= -2 for a, b in games),
            [scores[a] for a, b in pairs if b is None],
            sum((scores[a] - scores[b]) ** 2 for a, b in games),
        )

    def leaves_a_way_on(pairs):
        return lasts(field, met | set(map(frozenset, pairs)), ahead - 1)

    chosen = [(each.first, each.second) for each in step.paired]
    assert met.isdisjoint(map(frozenset, chosen)) and leaves_a_way_on(chosen)
    best = next(filter(leaves_a_way_on, sorted(legal_rounds(field, met), key=faults)))
    assert faults(chosen) == faults(best)


def run_swiss(size, random, trouble, rounds=None):
    for before, step in play(SWISS, size, random, trouble, rounds):
        check_swiss_round(before, step)
    meetings = Counter(frozenset((each.first, each.second)) for each in step.crosstable.pairings)
    if not trouble or size > 20:  # A second bye would repeat the pair with None.
        assert set(meetings.values()) == {1}
    return step.crosstable


def test_small_swiss_rounds_are_the_best_that_brute_force_finds():
    endings = Counter()
    for seed in range(400):
        random = Random(seed)
        rounds = random.choice((None, None, 5, 9))
        done = run_swiss(2 + seed % 7, random, random.choice((0, 0.1, 0.3)), rounds)
        endings["early"] += done.round < done.rounds
        endings["joined late"] += any(each.first_round > 1 for each in done.entrants)
        endings["no-shows"] += any(each.withdrawn is Exit.NO_SHOWS for each in done.entrants)
    assert endings["early"] and min(endings["joined late"], endings["no-shows"]) > 40


@pytest.mark.parametrize("sizes", [range(11, 65), (*range(65, 255, 63), 255, 256)])
def test_large_swiss_tournaments_keep_the_rules_through_trouble(sizes):
    for size in sizes:
        done = run_swiss(size, Random(size), 0.15)
        assert done.round == done.rounds


def test_swiss_of_default_length_plays_every_round_with_balanced_seats():
    for size in range(2, 49):
        done = run_swiss(size, Random(size), 0)
        assert done.round == done.rounds
        assert max(map(abs, seat_balances(done).values())) <= 2
        assert podium(done)[0].entrant == scores(done)[0].entrant


@pytest.mark.parametrize("size", [6, 9, 10, 14, 20])
def test_a_swiss_can_go_on_until_all_have_met(size):
    done = run_swiss(size, Random(size), 0, rounds=20)
    assert done.round == size - 1 + size % 2


def test_in_a_round_robin_all_meet_once_whoever_withdraws():
    for seed in range(150):
        size, trouble = 2 + seed % 15, seed % 2 * 0.2
        *_, (_, step) = play(ROUND_ROBIN, size, Random(seed), trouble)
        done = step.crosstable
        pairs = [tuple(sorted(each.entrants)) for each in done.pairings if each.second]
        assert sorted(pairs) == list(combinations(range(1, size + 1), 2))
        turns = Counter((each.round, n) for each in done.pairings for n in each.entrants)
        assert len(turns) == turns.total() == size * done.rounds
        if not trouble:
            assert set(map(abs, seat_balances(done).values())) == {1 - size % 2}


def test_a_knockout_of_any_size_follows_its_bracket():
    for seed, size in enumerate([*range(2, 66), 127, 128, 129, 255, 256, *list(range(2, 10)) * 90]):
        trouble = (0, 0.1, 0.4)[seed % 3]
        *_, (_, step) = play(KNOCKOUT, size, Random(seed), trouble)
        done = step.crosstable
        rounds = bracket(done)
        ties = [tie for ties in rounds for tie in ties]
        assert sorted(n for tie in rounds[0] for n in tie.entrants) == list(range(1, size + 1))
        assert sum(len(tie.series) for tie in ties) == len(done.pairings)
        for tie in ties:
            assert tie.decided
            assert bool(tie.series) == bool(tie.entrants)
            assert len(tie.series) <= 3
            assert all(set(each.entrants) == set(tie.entrants) for each in tie.series)
            if tie.series and tie.series[-1].winner:
                assert tie.winner == tie.series[-1].winner
        if not trouble:
            assert podium(done)[0].entrant.number == ties[-1].winner
            assert [each.place for each in podium(done)] == [1, 2, 3, 3][:size]
