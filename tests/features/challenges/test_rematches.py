from dataclasses import replace

import pytest

from bot.features.challenges.rematches import RematchService
from bot.features.challenges.service import AlreadyChallenged, ChallengeService
from bot.features.crowds.rules import VoteTime
from bot.features.crowds.service import CrowdService
from bot.features.matches.clocks.rules import Clock
from bot.features.matches.match import Stakes
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.games.players import CROWD, Computer, Level
from bot.games.rules import Seat
from bot.text import ENGLISH
from cogs.features.matches.screens.challenge import challenge_screen
from tests.features.club import ALICE, BOB, GUILD, caller

FIRST_SEAT_WINS = "a:1", "b:1", "c:1"


async def begun(club, host, guest, terms):
    offer = await club.services[ChallengeService].start(host, guest.player, terms)
    return await club.services[ChallengeService].accept(guest, Ref(offer.match.id))


async def rematch(club, old, asker, other):
    offer = await club.services[RematchService].rematch(asker, Ref(old.id))
    return await club.services[ChallengeService].accept(other, Ref(offer.match.id))


@pytest.mark.parametrize("seat", [Seat.FIRST, Seat.SECOND, None])
async def test_a_win_each_ends_about_level_whoever_asks_for_the_rematch(club, seat):
    ends = []
    for server, order in ((GUILD, 1), (GUILD + 1, -1)):
        pair = caller(1, server), caller(2, server)
        first = await begun(club, *pair, replace(club.terms(piles="1 1 1"), seat=seat))
        first = await club.play(first, *FIRST_SEAT_WINS)
        second = await club.play(await rematch(club, first, *pair[::order]), *FIRST_SEAT_WINS)
        ends.append([after for _, after in second.ratings])
    assert ends[0] == ends[1] and all(abs(rating - 1500) <= 10 for rating in ends[0])


async def test_giving_up_the_lost_seat_unrated_is_no_way_to_the_won_one_for_free(club):
    terms = club.terms(piles="1 1 1")
    first = await begun(club, ALICE, BOB, replace(terms, seat=Seat.SECOND))
    await club.services[MatchService].resign(ALICE, Ref(first.id))
    second = await rematch(club, first, BOB, ALICE)
    assert second.edge == (await begun(club, ALICE, BOB, terms)).edge > 0


@pytest.mark.parametrize(("board", "stakes"), [("random", Stakes.RATED), ("2x4", Stakes.CUSTOM)])
async def test_a_rematch_is_rated_if_its_board_was(club, board, stakes):
    match = await begun(
        club, ALICE, BOB, replace(club.terms("tactix", board=board), drawn=board == "random")
    )
    for _ in range(2):
        await club.services[MatchService].resign(ALICE, Ref(match.id))
        match = await rematch(club, match, ALICE, BOB)
        assert match.stakes is stakes


async def test_a_voter_tries_again_on_the_crowds_side(club):
    services = club.services
    draft = await services[ChallengeService].draft(
        ALICE, Computer(Level.EASY), club.terms(piles="2 2 2")
    )
    live = await services[CrowdService].start(ALICE, draft, VoteTime.ONE_MINUTE)
    now, over = club.clock(), live
    for move in ("a:2", "b:2", "c:2"):
        over = over.play(over.player(over.turn), move, now)
    await services.database.write(lambda s: services[RematchService]._store.save(s, live, over))
    for index in range(3):
        retry = await services[RematchService].retry(BOB, Ref(live.id), index)
        assert retry.host is retry.turn is live.seat_of(CROWD)


async def test_only_the_very_same_challenge_has_already_been_sent(club):
    challenges, terms = club.services[ChallengeService], replace(club.terms(), seat=None)
    await challenges.start(ALICE, None, terms)
    for _ in range(4):  # Whichever way the lot falls.
        with pytest.raises(AlreadyChallenged):
            await challenges.start(ALICE, None, replace(terms, clock=Clock.ONE_DAY))
    for other in ({"clock": Clock.ONE_HOUR}, {"rated": False}, {"seat": Seat.FIRST}, {"mark": "o"}):
        offer = await challenges.start(ALICE, None, replace(terms, **other))
        await challenges.withdraw(ALICE, Ref(offer.match.id))


@pytest.mark.parametrize(
    ("game", "title"),
    [
        ("nim", "Nim, new piles, take any number, last chip wins"),
        ("tactix", "TacTix, new shape, take 1 to 3, last chip wins"),
    ],
)
async def test_a_fresh_challenge_is_not_titled_with_the_usual_board(club, game, title):
    offer = await club.services[ChallengeService].start(
        ALICE, None, replace(club.terms(game), fresh=True)
    )
    assert ENGLISH(challenge_screen(offer.match).cards[0].title) == title
