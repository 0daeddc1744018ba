import asyncio

from bot.features.matches.clocks.service import ClockService
from bot.features.matches.presence import News, Standing
from bot.features.notices.service import NoticeService
from bot.features.people.preferences import Turns
from bot.features.people.service import PreferenceService
from bot.features.privacy.service import PrivacyService
from tests.features.club import ALICE, BOB, ONLY_SHARD, open_club


async def alices_turn(club):
    match = await club.play(await club.start(), "a:1")
    club.clock.advance(minutes=2)
    return await club.play(match, "b:1")


async def test_a_notice_is_claimed_once_however_many_ask(club, database_url, solvers):
    match = await alices_turn(club)
    assert await club.services[ClockService].due(ONLY_SHARD, 10) == [match.id]
    claims = await asyncio.gather(*(club.services[NoticeService].claim(match.id) for _ in range(4)))
    ((_, (notice,)),) = filter(None, claims)
    assert (notice.player, notice.news, notice.in_channel) == (ALICE.player, News.TURN, True)
    async with open_club(database_url, solvers, club.clock) as other:
        assert await other.services[NoticeService].claim(match.id) is None
    assert await club.services[ClockService].due(ONLY_SHARD, 10) == []


async def test_the_next_notice_names_the_one_that_it_replaces(club):
    notices, where = club.services[NoticeService], Standing(ALICE.venue, 2**62)
    match, _ = await notices.claim((await alices_turn(club)).id)
    await notices.delivered(match, ALICE.player, where)
    club.clock.advance(hours=22)
    _, (notice,) = await notices.claim(match.id)
    assert (notice.news, notice.earlier, notice.in_place) == (News.WARNING, where, False)


async def test_an_erasure_while_a_notice_is_on_its_way_leaves_nothing_behind(club):
    services = club.services
    await services[PreferenceService].set(ALICE.player.id, turns=Turns.DM)
    match, _ = await services[NoticeService].claim((await alices_turn(club)).id)
    await services[PrivacyService].erase(ALICE.player)
    await services[PreferenceService].close_dm(ALICE.player.id)
    await services[NoticeService].delivered(match, ALICE.player, Standing(ALICE.venue, 1))
    (export,) = await services[PrivacyService].export(ALICE.player)
    assert b'"notices": []' in export.data and b'"preferences": []' in export.data


async def test_a_closed_dm_is_tried_again_after_a_week(club):
    preferences, bob = club.services[PreferenceService], BOB.player.id
    await preferences.set(bob, turns=Turns.DM)
    await preferences.close_dm(bob)
    for days, tried in ((6, False), (1, True)):
        club.clock.advance(days=days)
        assert (await preferences.of(bob)).takes_dms(club.clock()) is tried
