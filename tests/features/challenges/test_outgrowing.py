"""The format that nobody typed follows what the players have outgrown."""

from dataclasses import replace

import pytest

from bot.features.challenges.outgrowing import KNOWN_WIN, has_outgrown
from bot.features.challenges.rematches import RematchService
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.store import Attempt
from bot.features.challenges.terms import usual_terms
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.moderation.voiding import VoidService
from bot.features.servers.service import GuildService
from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.rules import Seat
from tests.features.club import ALICE, BOB, CAROL, GUILD, caller

WIN = "a1=1", "a2=2", "b1=5", "b2=4", "c1=9"


async def win(club, winner, loser=CAROL, **terms):
    return await club.play(await club.start(winner, loser, game="ntt", **terms), *WIN)


async def lose(club, loser, **terms):
    match = await club.play(await club.start(loser, CAROL, game="ntt", **terms), *WIN[:2])
    return await club.services[MatchService].resign(loser, Ref(match.id))


async def is_fair(club, host, guest, game="ntt"):
    draft = await club.services[ChallengeService].draft(
        host, guest and guest.player, usual_terms(game)
    )
    assert draft.fresh == bool(draft.leg)
    return draft.fresh


@pytest.mark.parametrize("game", GAMES)
def test_the_winning_seat_is_the_solvers(solvers, game):
    rules = usual_terms(game).rules
    value = solvers.solver(rules).solve(rules.start()).value
    assert value is (Value.WIN if GAMES[game].winning_seat is Seat.FIRST else Value.LOSS)


@pytest.mark.parametrize("results", ["W", "WW", "WLW", "WWLL", "ww", "wlw", "WlW"])
def test_two_wins_running_outgrow_it_and_a_free_loss_is_no_way_out(results):
    """Capitals are rated."""
    outgrown = results in ("WW", "WWLL", "ww", "WlW")
    assert has_outgrown([Attempt(r in "Ww", r.isupper()) for r in results]) is outgrown


async def test_only_a_challenger_who_has_outgrown_it_gets_the_fair_format_and_it_lasts(club):
    told = [(await win(club, ALICE)).outgrew for _ in range(3)]
    assert told == [False, True, False]
    await win(club, BOB)
    await lose(club, BOB)
    assert not (await win(club, BOB)).outgrew
    assert await is_fair(club, ALICE, BOB) and not await is_fair(club, BOB, ALICE)
    assert not await is_fair(club, BOB, CAROL)
    assert await is_fair(club, ALICE, None) and not await is_fair(club, BOB, None)

    assert (await win(club, BOB)).outgrew
    await lose(club, BOB)
    await club.services[GuildService].end_season(GUILD, 1)
    assert await is_fair(club, BOB, ALICE) and not await is_fair(club, ALICE, BOB, "tactix")
    assert not await is_fair(club, caller(1, GUILD + 1), caller(2, GUILD + 1))

    await club.services[GuildService].set(GUILD, fair=False)
    assert not await is_fair(club, ALICE, BOB)
    await club.services[GuildService].set(GUILD, fair=True)
    assert await is_fair(club, CAROL, BOB)


async def test_wins_from_the_other_seat_and_voided_wins_do_not_count(club):
    for _ in range(2):
        await lose(club, BOB)
    assert not await is_fair(club, CAROL, None)
    await win(club, ALICE)
    second = await win(club, ALICE)
    await club.services[VoidService].void(BOB, Ref(second.id))
    assert not await is_fair(club, ALICE, None)


async def test_a_rematch_of_the_default_turns_fair_but_not_one_of_a_chosen_start(club):
    challenges, rematches = club.services[ChallengeService], club.services[RematchService]
    olds = []
    for typed in (frozenset(), frozenset({"start"})):
        terms = replace(usual_terms("ntt"), seat=Seat.FIRST, typed=typed)
        offer = await challenges.start(ALICE, BOB.player, terms)
        olds.append(await club.play(await challenges.accept(BOB, Ref(offer.match.id)), *WIN))
    for _ in range(2):
        await win(club, BOB)
    again = [(await rematches.rematch(BOB, Ref(old.id))).match for old in olds]
    assert [match.fresh for match in again] == [True, False]
    assert await rematches.offer(ALICE, Ref(olds[0].id)) == again[0]


async def test_a_known_win_is_allowed_for_only_when_its_knower_challenges(club):
    challenges = club.services[ChallengeService]
    standard = replace(usual_terms("ntt"), typed=frozenset({"start"}))

    async def edges(host, guest):
        found = {}
        while len(found) < 2:
            offer = (await challenges.start(host, guest.player, standard)).match
            match = await challenges.accept(guest, Ref(offer.id))
            assert not offer.edge
            found[match.players[Seat.FIRST]] = match.edge
        return found[ALICE.player], found[BOB.player]

    for _ in range(2):
        await win(club, ALICE)
    assert await edges(ALICE, BOB) == (0, 0)
    await win(club, ALICE)
    assert await edges(ALICE, BOB) == await edges(BOB, ALICE) == (KNOWN_WIN, 0)
    standard = usual_terms("ntt")  # A newcomer's challenge with nothing typed has no allowance.
    assert await edges(BOB, ALICE) == (0, 0)


def test_whatever_was_typed_stays():
    def filled(game, typed=(), options=None, **given):
        rules = GAMES[game].variant(options or {}, None)
        asked = replace(usual_terms(game), rules=rules, typed=frozenset(typed), **given)
        terms = asked.in_format(None, outgrown=True)
        return terms.fresh, terms.legs, terms.rules == rules, terms.auto

    assert filled("nim") == (True, 2, False, True)
    assert filled("nim", ["start"]) == (False, 1, True, False)
    assert filled("nim", ["start", "legs"], legs=2) == (False, 2, True, False)
    assert filled("nim", rated=False) == (False, 1, True, False)
    assert filled("nim", ["rules"], {"rules": "classic"}) == (True, 2, True, True)
    assert filled("ntt", ["legs"]) == (True, 1, True, True)
    assert filled("tactix", ["board"], {"board": "5x5"}) == (False, 2, True, True)
