from dataclasses import replace
from random import Random

import pytest

from bot.features.tournaments.rules import FORMATS, KNOCKOUT, ROUND_ROBIN, SWISS, errors
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.knockout import bracket
from bot.features.tournaments.rules.pairing import Pairing, Result
from bot.features.tournaments.rules.scores import podium, scores
from bot.text import ENGLISH
from tests.features.tournaments.steps import Crosstable, next_step

WON, LOST, DRAWN = Result.FIRST_WON, Result.SECOND_WON, Result.DRAWN
IN_ROUNDS = {name: format for name, format in FORMATS.items() if format.has_rounds}
"""An arena ends by the clock, and has tests of its own."""


def signed_up(format, size, rounds=None):
    """Ratings fall, so each entrant's number will be their seed."""
    crosstable = Crosstable.create(format, rounds)
    for number in range(size):
        crosstable = crosstable.join(2000 - number)
    return having_moved(crosstable, *range(1, size + 1))


def having_moved(crosstable, *numbers):
    entrants = (replace(each, moved=each.number in numbers) for each in crosstable.entrants)
    return replace(crosstable, entrants=tuple(entrants))


def begun(format, size, rounds=None):
    return next_step(signed_up(format, size, rounds).start(Random(0))).crosstable


def settle(crosstable, result=None):
    """Every open series has that result, or else the higher seed wins it."""
    for each in crosstable.pairings:
        if each.is_open:
            crosstable = crosstable.record(
                each.key, result or (WON if each.first < each.second else LOST)
            )
    return next_step(crosstable)


def pairs(pairings):
    return [each.entrants for each in pairings]


def finished(format, size, *rounds):
    entrants = tuple(Entrant(n, 1500, n, moved=True) for n in range(1, size + 1))
    pairings = tuple(
        Pairing(round, order, *row)
        for round, rows in enumerate(rounds, 1)
        for order, row in enumerate(rows, 1)
    )
    return Crosstable(format, None, Stage.FINISHED, entrants, pairings)


def table(crosstable):
    return [
        (row.entrant.number, row.points, row.buchholz, row.sonneborn_berger)
        for row in scores(crosstable)
    ]


def places(crosstable):
    return [(each.place, each.entrant.number) for each in podium(crosstable)]


def test_buchholz_breaks_ties_and_then_sonneborn_berger():
    swiss = finished(
        SWISS, 6,
        [(1, 4, LOST), (5, 2, WON), (3, 6, DRAWN)],
        [(4, 5, DRAWN), (6, 1, LOST), (2, 3, WON)],
        [(4, 2, LOST), (1, 5, DRAWN)],
    )  # fmt: skip
    # 2 and 5 have 2 points, and 1 and 4 have 1½. 3 and 6 have ½, and then missed a round, so to
    # their opponents they have 1.
    assert table(swiss) == [
        (5, 2, 2 + 1.5 + 1.5, 2 + 1.5 / 2 + 1.5 / 2),  # Beat 2, drew with 4 and 1.
        (2, 2, 2 + 1 + 1.5, 1 + 1.5),  # Lost to 5, beat 3 and 4.
        (4, 1.5, 1.5 + 2 + 2, 1.5 + 2 / 2),  # Beat 1, drew with 5, lost to 2.
        (1, 1.5, 1.5 + 1 + 2, 1 + 2 / 2),  # Lost to 4, beat 6, drew with 5.
        (3, 0.5, 1 + 2 + 0.5, 1 / 2),  # Drew with 6, lost to 2.
        (6, 0.5, 1 + 1.5 + 0.5, 1 / 2),  # Drew with 3, lost to 1.
    ]
    everyone = finished(
        ROUND_ROBIN, 4,
        [(1, 4, WON), (2, 3, LOST)], [(1, 2, LOST), (3, 4, LOST)], [(1, 3, WON), (2, 4, WON)],
    )  # fmt: skip
    # Buchholz is level. 2 beat 1 and 4, 1 beat 3 and 4, 3 beat 2, and 4 beat 3.
    assert table(everyone) == [(2, 2, 4, 2 + 1), (1, 2, 4, 1 + 1), (3, 1, 5, 2), (4, 1, 5, 1)]
    assert places(everyone) == [(1, 2), (2, 1), (3, 3)]


def test_an_unplayed_swiss_round_counts_as_one_against_an_equal():
    rounds = (
        [(1, 2, WON), (3, None, Result.BYE)],
        [(3, 1, Result.SECOND_FORFEITED), (2, None, Result.BYE)],
    )
    assert table(finished(SWISS, 3, *rounds)) == [
        (3, 2, 2 + 2, 2 + 2),
        (1, 1, 1 + 1, 1),  # Beat 2, then forfeited.
        (2, 1, 1 + 1, 1),  # Lost to 1, then a bye.
    ]
    # In a round robin the rest scores nothing, and the absent opponent counts.
    assert table(finished(ROUND_ROBIN, 3, *rounds)) == [
        (3, 1, 1, 1),
        (1, 1, 0 + 1, 0),
        (2, 0, 1, 0),
    ]


@pytest.mark.parametrize(("size", "rounds"), [(2, 1), (3, 3), (4, 3), (8, 3), (12, 4), (256, 8)])
def test_swiss_has_a_default_number_of_rounds(size, rounds):
    assert signed_up(SWISS, size).rounds == rounds


def test_swiss_opens_with_the_top_half_against_the_bottom_half():
    assert pairs(begun(SWISS, 9).pairings) == [(1, 5), (6, 2), (3, 7), (8, 4), (9,)]


def test_swiss_then_pairs_winners_and_everyone_changes_seat():
    second = settle(begun(SWISS, 8)).paired
    assert pairs(second) == [(4, 1), (2, 3), (5, 8), (7, 6)]


def test_seeds_follow_ratings_and_equal_ratings_draw_lots():
    crosstable = Crosstable.create(KNOCKOUT).join(1500).join(1500).join(1900)
    orders = {tuple(e.number for e in crosstable.start(Random(n)).by_seed) for n in range(20)}
    assert orders == {(3, 1, 2), (3, 2, 1)}


def test_a_late_joiner_plays_the_next_round_and_does_not_get_its_bye():
    crosstable = begun(SWISS, 4).join(2400)
    assert crosstable.entrants[-1] == Entrant(5, 2400, seed=5, first_round=2)
    assert next_step(crosstable).waits
    assert pairs(settle(crosstable).paired)[-1] == (4,)


def test_the_second_no_show_withdraws():
    crosstable = begun(SWISS, 6, rounds=4)
    for withdrawn in ((), (6,)):
        (missed,) = (each for each in crosstable.pairings if each.is_open and 6 in each.entrants)
        step = settle(crosstable.record(missed.key, missed.forfeited_by({6}).result))
        assert step.withdrawn == withdrawn
        crosstable = step.crosstable
    assert sorted(n for each in step.paired for n in each.entrants) == [1, 2, 3, 4, 5]


def test_leaving_forfeits_the_open_series_and_resigning_it_changes_nothing():
    left = begun(SWISS, 4).withdraw(1, Exit.LEFT)
    assert left.pairings[0] == Pairing(1, 1, 1, 3, Result.FIRST_FORFEITED)
    assert left.pairings[0].ended(LOST) == left.pairings[0] and next_step(left).waits


def test_leaving_before_the_start_frees_the_place():
    crosstable = signed_up(ROUND_ROBIN, 16).withdraw(3, Exit.LEFT).join(1500)
    assert len({each.number for each in crosstable.entrants}) == 16


@pytest.mark.parametrize("why", Exit)
def test_whoever_is_not_in_at_the_end_has_no_medal(why):
    crosstable = begun(SWISS, 4, rounds=1).record((1, 1, 0), WON)
    done = settle(crosstable.withdraw(1, why)).crosstable
    assert places(done) == [(1, 2), (2, 3), (2, 4)]
    assert [(row.place, row.entrant.number) for row in scores(done)] == [*places(done), (4, 1)]


@pytest.mark.parametrize("format", IN_ROUNDS.values(), ids=IN_ROUNDS)
@pytest.mark.parametrize("result", [Result.FIRST_FORFEITED, Result.VOID, WON])
@pytest.mark.parametrize("size", [2, 3])
def test_nobody_has_a_medal_without_a_move(format, result, size):
    crosstable = having_moved(begun(format, size))
    while crosstable.stage is Stage.RUNNING:
        crosstable = settle(crosstable, result).crosstable
    assert places(crosstable) == []


def test_the_last_to_stay_in_a_swiss_wins_only_if_they_have_moved():
    crosstable = begun(SWISS, 4)
    for number in (1, 2, 3):
        crosstable = next_step(crosstable.withdraw(number, Exit.LEFT)).crosstable
    assert places(having_moved(crosstable, 1, 2, 3)) == []
    assert places(crosstable) == [(1, 4)]


def test_those_who_are_level_on_everything_share_the_place():
    done = settle(begun(SWISS, 4, rounds=1)).crosstable
    assert places(done) == [(1, 1), (1, 2), (3, 3), (3, 4)]


def test_swiss_looks_ahead_so_that_every_round_has_new_pairs():
    """The best third round, 1-3, 2-4 and 5-6, would leave no fourth."""
    rounds = [(1, 4), (5, 2), (3, 6)], [(1, 5), (2, 3), (4, 6)]
    two = finished(SWISS, 6, *([(*pair, WON) for pair in round] for round in rounds))
    crosstable = next_step(replace(two, rounds_asked=4, stage=Stage.RUNNING)).crosstable
    crosstable = settle(crosstable).crosstable
    assert len({frozenset(pair) for pair in pairs(crosstable.pairings)}) == 12


def test_swiss_repeats_a_pair_rather_than_drop_a_round():
    rounds = [(1, 4), (5, 2), (3, 6)], [(1, 5), (2, 3), (4, 6)], [(1, 3), (2, 4), (5, 6)]
    three = finished(SWISS, 6, *([(*pair, WON) for pair in round] for round in rounds))
    fourth = next_step(replace(three, rounds_asked=4, stage=Stage.RUNNING))
    assert len(fourth.paired) == 3
    assert len({frozenset(pair) for pair in pairs(fourth.crosstable.pairings)}) == 11


@pytest.mark.parametrize("format", IN_ROUNDS.values(), ids=IN_ROUNDS)
def test_nobody_is_champion_when_nobody_came(format):
    step = settle(begun(format, 2), Result.BOTH_FORFEITED)
    assert step.finished
    assert podium(step.crosstable) == ()


def test_cancelling_voids_what_is_open_and_crowns_nobody():
    cancelled = settle(begun(SWISS, 4)).crosstable.cancel()
    assert [each.result for each in cancelled.pairings[2:]] == [Result.VOID] * 2
    assert next_step(cancelled).waits
    assert podium(cancelled) == ()


def test_the_best_seeds_have_the_byes_and_meet_last():
    crosstable = begun(KNOCKOUT, 6)
    assert [[(tie.upper, tie.lower) for tie in ties] for ties in bracket(crosstable)] == [
        [(1, None), (4, 5), (2, None), (3, 6)],
        [(1, None), (2, None)],
        [(None, None)],
    ]
    assert [tie.decided for tie in bracket(crosstable)[1]] == [False, False]
    for _ in range(3):
        crosstable = settle(crosstable).crosstable
    assert places(crosstable) == [(1, 1), (2, 2), (3, 3), (3, 4)]


def test_a_level_tie_is_replayed_twice_and_then_goes_to_the_higher_seed():
    once = settle(begun(KNOCKOUT, 2), DRAWN)
    assert once.paired == (Pairing(1, 1, 2, 1, replay=1),)
    twice = settle(once.crosstable, Result.VOID)
    assert twice.paired == (Pairing(1, 1, 1, 2, replay=2),)
    done = settle(twice.crosstable, DRAWN).crosstable
    assert places(done) == [(1, 1), (2, 2)]
    assert bracket(done)[0][0].won_on_seed


def test_semi_finalists_who_both_stay_away_have_no_place():
    semis = settle(begun(KNOCKOUT, 8)).crosstable
    step = settle(semis.record((2, 2, 0), Result.BOTH_FORFEITED))
    assert step.finished
    assert places(step.crosstable) == [(1, 1), (3, 4)]


def test_a_replay_does_not_wait_for_the_other_boards():
    step = next_step(begun(KNOCKOUT, 4).record((1, 1, 0), DRAWN))
    assert pairs(step.paired) == [(4, 1)]


def test_voiding_an_earlier_round_keeps_the_bracket_and_voiding_the_final_takes_the_title():
    final = settle(begun(KNOCKOUT, 4)).crosstable.record((1, 1, 0), Result.VOID)
    assert next_step(final).waits
    done = settle(final).crosstable
    assert places(done) == [(1, 1), (2, 2), (3, 3), (3, 4)]
    voided = done.record((2, 1, 0), Result.VOID)
    assert places(voided) == [(2, 1), (2, 2), (3, 3), (3, 4)]
    for corrected in (done, voided):
        banned = corrected.with_ban(1, True)
        assert places(banned) == [(1, 2), (2, 3), (2, 4)]
        assert banned.with_ban(1, False) == corrected


def test_the_order_of_stored_rows_changes_nothing():
    crosstable = settle(begun(SWISS, 11)).crosstable
    turned = replace(
        crosstable, entrants=crosstable.entrants[::-1], pairings=crosstable.pairings[::-1]
    )
    assert settle(turned).paired == settle(crosstable).paired


@pytest.mark.parametrize(
    ("attempt", "refusal", "words"),
    [
        (lambda: Crosstable.create(SWISS, 0), errors.RoundsOutOfRange, "1 to 20"),
        (lambda: Crosstable.create(SWISS, 21), errors.RoundsOutOfRange, "1 to 20"),
        (lambda: Crosstable.create(KNOCKOUT, 3), errors.RoundsAreFixed, "Only a Swiss"),
        (lambda: signed_up(ROUND_ROBIN, 17), errors.TournamentFull, "16 players"),
        (lambda: signed_up(SWISS, 257), errors.TournamentFull, "256 players"),
        (lambda: begun(SWISS, 1), errors.TooFewPlayers, "2 players"),
        (lambda: begun(KNOCKOUT, 4).join(1500), errors.TooLateToJoin, "next one"),
        (lambda: begun(SWISS, 4, rounds=1).join(1500), errors.TooLateToJoin, "next one"),
        (lambda: begun(SWISS, 2).start(Random(0)), errors.TournamentStarted, "started"),
        (lambda: begun(SWISS, 2).cancel().join(1500), errors.TournamentOver, "over"),
    ],
)
def test_refusals_say_why(attempt, refusal, words):
    with pytest.raises(refusal) as caught:
        attempt()
    assert words in ENGLISH(caught.value.words)
