"""Which waiting challenges an open one may take, and on what sides."""

from dataclasses import replace

import pytest

from bot.features.challenges.pairing import PairingService
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.terms import usual_terms
from bot.features.matches.clocks.rules import Clock
from bot.features.matches.requests import Ref
from bot.games.fairness import seat_edge
from bot.games.rules import Seat
from tests.features.club import ALICE, BOB

NTT = usual_terms("ntt")


async def waiting(club, who, terms, **options):
    wish = await club.services[ChallengeService].draft(who, None, terms)
    return await club.services[PairingService].waiting(who, wish, **options), wish


async def test_only_the_same_terms_and_a_free_side_pair(club):
    offer = await club.services[ChallengeService].start(ALICE, None, replace(NTT, seat=Seat.FIRST))
    others = {"clock": Clock.ONE_HOUR, "rated": False, "fresh": True, "legs": 2, "seat": Seat.FIRST}
    for name, value in others.items():
        assert not (await waiting(club, BOB, replace(NTT, **{name: value})))[0], name
    assert not (await waiting(club, BOB, usual_terms("nim")))[0]
    assert not (await waiting(club, ALICE, NTT))[0]
    assert (await waiting(club, BOB, replace(NTT, clock=Clock.ONE_DAY)))[0] == [offer.match]
    assert (await waiting(club, BOB, NTT.made_fair(), or_plain=True))[0] == [offer.match]
    club.clock.advance(days=8)
    assert not (await waiting(club, BOB, NTT))[0]


@pytest.mark.parametrize("seat", Seat)
async def test_a_chosen_side_is_given_and_allowed_for(club, seat):
    await club.services[ChallengeService].start(ALICE, None, NTT)
    (offer,), wish = await waiting(club, BOB, replace(NTT, seat=seat))
    match = await club.services[PairingService].take(BOB, Ref(offer.id), wish)
    assert match == await club.reload(match)
    assert match.players[seat] == BOB.player and match.players[match.host] == ALICE.player
    assert match.edge == (seat_edge("ntt", seat) if seat is Seat.FIRST else 0)
