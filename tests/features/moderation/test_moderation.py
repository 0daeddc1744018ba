import asyncio
import json
import math
from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest
from openskill.models import PlackettLuce

from bot.features.challenges.limits import Banned, Unavailable
from bot.features.challenges.service import ChallengeService
from bot.features.matches.computer import ComputerService
from bot.features.matches.errors import NoSuchMatch
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.service import MatchService
from bot.features.moderation import rerating, store, voiding
from bot.features.moderation.service import ModerationService
from bot.features.moderation.voiding import VoidService
from bot.features.people.blocks import BlockService
from bot.features.privacy.service import PrivacyService
from bot.features.ratings import skills as skills_module
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Record, Table
from bot.features.servers.service import GuildService
from bot.games.outcome import Reason
from bot.games.players import Computer, Human, Level
from db.failure import StorageFailed
from tests.features.club import ALICE, BOB, CAROL, GUILD, caller

DAVE = caller(4)


async def win(club, winner, loser):
    club.clock.advance(seconds=1)
    return await club.beat(winner, loser)


async def table(club, view=Table.RATINGS, season=None):
    """Checks the ranks and the count of players on the way."""
    board = await club.services[StandingService].leaderboard(ALICE, "nim", view, season)
    for standing in board.standings:
        place = standing.ranked, standing.entry.score
        ahead = sum((other.ranked, other.entry.score) > place for other in board.standings)
        asker = Caller(standing.player, ALICE.venue)
        own = (await club.services[StandingService].leaderboard(asker, "nim", view, season)).own
        assert own.rank == standing.rank == ahead + 1
    return {standing.player: standing.entry for standing in board.standings}


async def void(club, match):
    return await club.services[VoidService].void(ALICE, Ref(match.id))


async def series(club, first, second):
    """Two legs from piles of 1 and 1, so that each wins one."""
    terms = replace(club.terms(piles="1 1"), legs=2)
    offer = await club.services[ChallengeService].start(first, second.player, terms)
    live = await club.services[ChallengeService].accept(second, Ref(offer.match.id))
    one = await club.play(live, "a:1", "b:1")
    return one, await club.services[MatchService].get(first, Ref(one.next_leg_id))


def recomputed(results):
    """With OpenSkill alone. Each result is a match, and the winner's seat or ``None``."""
    model = PlackettLuce()
    skills, figures = defaultdict(lambda: (model.mu, model.sigma)), {}

    def shown(player):
        return round(1500 + 24 * (skills[player][0] - 25))

    for match, winner in results:
        (mu, sigma), (other_mu, other_sigma) = (skills[player] for player in match.players)
        lent = match.edge * math.sqrt(sigma**2 + other_sigma**2 + 2 * model.beta**2)
        teams = [[model.rating(mu + lent, sigma)], [model.rating(other_mu, other_sigma)]]
        (first,), (second,) = model.rate(teams, ranks={0: [0, 1], 1: [1, 0], None: [0, 0]}[winner])
        before = [shown(player) for player in match.players]
        skills[match.players[0]] = first.mu - lent, first.sigma
        skills[match.players[1]] = second.mu, second.sigma
        figures[match.id] = tuple(zip(before, map(shown, match.players), strict=True))
    return skills, figures


async def test_voided_ratings_equal_those_recomputed_from_the_history(club, monkeypatch):
    monkeypatch.setattr("bot.features.moderation.store.PAGE", 3)
    monkeypatch.setattr(rerating, "PAGE", 3)
    rng, results = Random(3), []
    for _ in range(7):  # Two at a time, which finish in the opposite order to their numbers.
        pairs = [rng.sample([ALICE, BOB, CAROL, DAVE], 2) for _ in range(2)]
        piles = [rng.choice(["1 1", "1 1 1"]) for _ in pairs]
        live = [await club.start(*pair, piles=p) for pair, p in zip(pairs, piles, strict=True)]
        for match, pile in reversed(list(zip(live, piles, strict=True))):
            club.clock.advance(seconds=1)
            moves = ["a:1", "b:1", "c:1"][: pile.count("1")]
            results.append((await club.play(match, *moves), 1 - len(moves) % 2))
    club.clock.advance(seconds=1)
    _, second_leg = await series(club, BOB, CAROL)
    results.append((await club.play(second_leg, "a:1", "b:1"), None))
    assert len({match.edge for match, _ in results}) == 2

    for index in (5, 0, 9):
        before = await table(club)
        await void(club, results.pop(index)[0])
        skills, figures = recomputed(results)
        listed = await table(club)
        assert listed != before and listed.keys() == skills.keys()
        for player, rating in listed.items():
            assert (rating.mu, rating.sigma) == pytest.approx(skills[player], abs=1e-9)
            seats = [(m.players.index(player), won) for m, won in results if player in m.players]
            wins, draws = sum(s == won for s, won in seats), sum(w is None for _, w in seats)
            assert rating.record == (wins, draws, len(seats) - wins - draws)
        assert {m.id: (await club.reload(m)).ratings for m, _ in results} == figures


async def assert_as_if_only(club, results):
    skills, figures = recomputed(results)
    listed = await table(club)
    assert {p: r.mu for p, r in listed.items()} == pytest.approx({p: skills[p][0] for p in skills})
    assert {m.id: (await club.reload(m)).ratings for m, _ in results} == figures


async def a_season(club, count):
    rng = Random(4)
    return [(await win(club, *rng.sample([ALICE, BOB, CAROL, DAVE], 2)), 1) for _ in range(count)]


def before_each_step(monkeypatch, club, act):
    """With three results, or players, to a step."""
    monkeypatch.setattr(store, "PAGE", 3)
    monkeypatch.setattr(rerating, "PAGE", 3)
    write, steps = club.services.database.write, []

    async def watched(job, **how):
        if isinstance(getattr(job, "__self__", None), rerating.Rerating):
            steps.append(job)
            await act(len(steps))
        return await write(job, **how)

    monkeypatch.setattr(club.services.database, "write", watched)
    return steps


async def test_a_void_finishes_though_a_result_comes_in_before_each_of_its_steps(club, monkeypatch):
    (first, _), *results = await a_season(club, 7)

    async def play(step):
        results.append((await win(club, *((CAROL, BOB), (ALICE, CAROL))[step % 2]), 1))

    steps = before_each_step(monkeypatch, club, play)
    await void(club, first)
    assert len(steps) > 3
    await assert_as_if_only(club, results)


@pytest.mark.parametrize("failing", [1, 2, 4, 5])
@pytest.mark.parametrize("also_voided", [0, 4])
async def test_a_correction_that_was_cut_short_is_owed_and_can_be_begun_again(
    club, monkeypatch, failing, also_voided
):
    results = await a_season(club, 9)

    async def fail(step):
        if step == failing:
            raise StorageFailed

    steps = before_each_step(monkeypatch, club, fail)
    await void(club, results.pop(1)[0])
    assert len(steps) == failing
    await void(club, results.pop(also_voided)[0])
    club.clock.advance(minutes=1)
    (owed,) = await club.due(voiding.RERATE)
    await club.services[VoidService].rerate(owed)
    await assert_as_if_only(club, results)


async def test_a_void_rates_again_only_the_results_that_it_reached(club, monkeypatch):
    await a_season(club, 6)
    voided, _ = await win(club, ALICE, BOB), await win(club, CAROL, DAVE)
    reached = await win(club, BOB, CAROL)
    rated, rate = [], skills_module.rate
    monkeypatch.setattr(skills_module, "rate", lambda *given: rated.append(given) or rate(*given))
    await void(club, voided)
    assert len(rated) == 1 and (await club.reload(reached)).ratings != reached.ratings


async def test_whoever_erases_their_data_during_a_void_begins_anew(club, monkeypatch):
    (first, _), *_ = await a_season(club, 8)
    again = []

    async def erase(step):
        if step == 3:
            await club.services[PrivacyService].erase(ALICE.player)
            again.append(await win(club, ALICE, caller(9)))

    before_each_step(monkeypatch, club, erase)
    await void(club, first)
    assert (await club.reload(again[0])).ratings == again[0].ratings
    assert (await table(club))[ALICE.player].score == again[0].ratings[1][1]


async def test_two_voids_at_once_both_count(club):
    one, other, kept = [await win(club, ALICE, loser) for loser in (BOB, CAROL, BOB)]
    await asyncio.gather(void(club, one), void(club, other))
    skills, _ = recomputed([(kept, 1)])
    listed = await table(club)
    assert {p: r.mu for p, r in listed.items()} == pytest.approx({p: skills[p][0] for p in skills})


@pytest.mark.parametrize("named", [0, 1])
async def test_either_leg_voids_the_series_once_it_is_over(club, named):
    legs = await series(club, ALICE, BOB)
    with pytest.raises(voiding.StillUnderWay):
        await void(club, legs[named])
    await club.play(legs[1], "a:1", "b:1")
    assert len(await table(club)) == 2
    await void(club, legs[named])
    assert [(await club.reload(leg)).outcome.reason for leg in legs] == [Reason.VOIDED] * 2
    assert await table(club) == {}
    assert (
        await club.services[StandingService].stats(ALICE, "nim", ALICE.player)
    ).by_opponent == {}
    with pytest.raises(voiding.NothingToVoid):
        await void(club, legs[1 - named])


async def test_a_void_corrects_its_own_season_and_server_alone(club):
    old = await win(club, ALICE, BOB)
    await club.services[GuildService].end_season(GUILD, 1)
    await win(club, ALICE, BOB)
    with pytest.raises(NoSuchMatch):
        await club.services[VoidService].void(caller(1, GUILD + 1), Ref(old.id))
    current = await table(club)
    await void(club, old)
    assert await table(club, season=1) == {} and await table(club) == current != {}


async def test_a_void_puts_no_removed_banned_or_erased_player_back(club):
    erased = caller(5)
    first = await win(club, ALICE, DAVE)
    await win(club, erased, DAVE)
    against_erased = await win(club, ALICE, erased)
    await win(club, ALICE, BOB)
    await win(club, CAROL, ALICE)
    await club.services[ModerationService].remove(GUILD, BOB.player)
    await club.services[ModerationService].ban(GUILD, CAROL.player)
    await club.services[PrivacyService].erase(erased.player)
    await void(club, first)
    listed = await table(club)
    assert listed.keys() == {ALICE.player, DAVE.player}
    assert listed[ALICE.player].record == Record(2, 0, 1)
    (former, _), (alice, _) = (await club.reload(against_erased)).ratings
    assert (former, alice) == (against_erased.ratings[0][0], 1500) and former > 1500
    await club.services[ModerationService].unban(GUILD, CAROL.player)
    assert (await table(club)).keys() == {ALICE.player, CAROL.player, DAVE.player}


@pytest.mark.parametrize("seed", range(4))
async def test_a_void_moves_nobody_whom_the_result_did_not_reach(club, seed):
    rng, erased = Random(seed), caller(5)
    people = [ALICE, BOB, CAROL, DAVE, erased]
    earlier = [await win(club, *rng.sample(people, 2)) for _ in range(12)]
    cheat = caller(6)
    voided, later = await win(club, cheat, ALICE), await win(club, BOB, ALICE)
    earlier += [await win(club, CAROL, erased), await win(club, DAVE, CAROL)]
    await club.services[PrivacyService].erase(erased.player)
    before = await table(club)

    await void(club, voided)
    after = await table(club)
    assert {p for p in before if after.get(p) != before[p]} == {cheat.player, *later.people}
    assert [(await club.reload(m)).ratings for m in earlier] == [m.ratings for m in earlier]
    alice, bob = (await club.reload(later)).ratings
    assert alice == (voided.ratings[0][0], after[ALICE.player].score)
    assert bob == (later.ratings[1][0], after[BOB.player].score)


async def test_what_a_chosen_seat_is_worth_does_not_depend_on_other_peoples_results(club):
    async def strangers(first, second):
        match = await club.start(first, second, piles="1 1 1")
        return (await club.play(match, "a:1", "b:1", "c:1")).ratings

    alone = await strangers(ALICE, BOB)
    for _ in range(3):
        await club.services[MatchService].resign(
            ALICE, Ref((await club.play(await club.start(piles="1 1 1"), "a:1", "b:1")).id)
        )
    assert await strangers(CAROL, DAVE) == alone


async def test_any_result_is_found_by_its_number_or_a_players_name(club, monkeypatch):
    monkeypatch.setattr(voiding, "_SUGGESTED", 2)
    oldest = await win(club, Caller(Human(7, "Олена"), ALICE.venue), BOB)
    one, two = await series(club, ALICE, DAVE)
    await club.play(two, "a:1", "b:1")
    latest = [(await win(club, ALICE, CAROL)).id for _ in range(9)][::-1]

    async def found(typed):
        return [match.id for match in await club.services[VoidService].candidates(GUILD, typed)]

    assert await found("") == latest[:2]
    assert await found("олена") == await found("ОЛЕ player") == [oldest.id]
    assert (await found(f"#{oldest.id}"))[0] == oldest.id
    assert (await found(str(one.id)))[0] == two.id
    assert await found("%") == await found("9" * 30) == []


async def lose_to_the_computer(club, player, level):
    terms = club.terms(piles="3 5 7")
    match = (await club.services[ChallengeService].start(player, Computer(level), terms)).match
    match = await club.play(match, "a:1")
    match = await club.services[ComputerService].play(
        match, await club.services[ComputerService].think(match)
    )
    return await club.services[MatchService].resign(player, Ref(match.id))


async def test_a_result_against_the_computer_is_taken_off_its_table(club):
    easy, hard = [await lose_to_the_computer(club, BOB, lv) for lv in (Level.EASY, Level.HARD)]
    await void(club, hard)
    results = (await table(club, Table.COMPUTER))[BOB.player]
    assert (results.easy, results.hard) == (Record(losses=1), Record())
    await void(club, easy)
    assert await table(club, Table.COMPUTER) == {}


async def test_a_ban_hides_results_as_they_come_in_and_unban_brings_them_back(club):
    await win(club, BOB, ALICE)
    before = await table(club)
    await club.services[ModerationService].ban(GUILD, BOB.player)
    for level in (Level.EASY, Level.HARD):
        await lose_to_the_computer(club, BOB, level)
    assert list(await table(club)) == [ALICE.player] and await table(club, Table.COMPUTER) == {}
    await club.services[ModerationService].unban(GUILD, BOB.player)
    assert await table(club) == before
    results = (await table(club, Table.COMPUTER))[BOB.player]
    assert results.easy == results.hard == Record(losses=1)


async def test_a_ban_ends_a_series_for_good_and_holds_in_one_server(club):
    _, second_leg = await series(club, ALICE, BOB)
    elsewhere = await club.start(caller(1, GUILD + 1), caller(2, GUILD + 1))
    assert await club.services[ModerationService].ban(GUILD, BOB.player) == (1, 0)
    assert (await club.reload(second_leg)).outcome.reason is Reason.ENDED
    assert await club.services[MatchService].unfinished(ALICE, "nim") == []
    assert (await club.reload(elsewhere)).outcome is None
    await club.start(caller(2, GUILD + 1), caller(3, GUILD + 1))


async def test_a_removal_outlasts_an_unban_and_ends_with_the_next_result(club):
    await win(club, BOB, ALICE)
    moderation = club.services[ModerationService]
    for step in (moderation.ban, moderation.remove, moderation.unban):
        await step(GUILD, BOB.player)
        assert list(await table(club)) == [ALICE.player]
    await win(club, BOB, ALICE)
    assert (await table(club))[BOB.player].record == Record(wins=2)


async def test_erasing_is_no_way_round_a_ban_or_a_block(club):
    services = club.services

    async def exported(who):
        return json.loads((await services[PrivacyService].export(who.player))[0].data)

    await win(club, BOB, ALICE)
    await services[ModerationService].ban(GUILD, BOB.player)
    await services[BlockService].block(ALICE.player, BOB.player)
    await services[BlockService].block(BOB.player, CAROL.player)
    assert (await exported(BOB))["blocks"] == [{"blocked_id": str(CAROL.player.id)}]
    await services[PrivacyService].erase(BOB.player)

    left = await exported(BOB)
    assert (left["bans"], left["blocks"]) == ([{"guild_id": str(GUILD)}], [])
    assert list(await table(club)) == [ALICE.player]
    with pytest.raises(Banned):
        await club.start(BOB, CAROL)
    with pytest.raises(Unavailable):
        await club.start(caller(2, GUILD + 1), caller(1, GUILD + 1))
