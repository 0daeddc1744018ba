from bot.features.notices.rules import NOTICE, News, read
from bot.features.notices.service import NoticeService
from bot.features.notices.store import Sent
from bot.features.people.preferences import Turns
from bot.features.people.service import PreferenceService
from bot.features.privacy.service import PrivacyService
from tests.features.club import ALICE, BOB, open_club


async def alices_turn(club):
    match = await club.play(await club.start(), "a:1")
    club.clock.advance(minutes=2)
    await club.play(match, "b:1")
    for row in await club.due(NOTICE):
        if read(row)[2] is News.ANSWERED:  # Bob was away, and has come back.
            club.services.outbox.settle(row)
    await club.services.outbox.flush()


async def prepared(club):
    (row,) = await club.due(NOTICE)
    return row, await club.services[NoticeService].prepare(row)


async def test_a_notice_is_owed_until_it_is_sent_and_then_no_more(club, database_url, solvers):
    await alices_turn(club)
    async with open_club(database_url, solvers, club.clock) as restarted:
        row, notice = await prepared(restarted)
        assert (notice.player, notice.news, notice.in_channel) == (ALICE.player, News.TURN, True)
        await restarted.services[NoticeService].finish(
            row, notice, Sent(ALICE.venue, 1, club.clock())
        )
    assert await club.services[NoticeService].prepare(row) is None
    assert await club.due(NOTICE) == []


async def test_the_next_notice_names_the_one_that_it_replaces(club):
    await alices_turn(club)
    where = Sent(ALICE.venue, 2**62, club.clock())
    await club.services[NoticeService].finish(*await prepared(club), where)
    club.clock.advance(hours=22)
    _, notice = await prepared(club)
    assert (notice.news, notice.earlier, notice.in_place) == (News.WARNING, where, False)


async def test_an_erasure_while_a_notice_is_on_its_way_leaves_nothing_behind(club):
    services = club.services
    await services[PreferenceService].set(ALICE.player.id, turns=Turns.DM)
    await alices_turn(club)
    row, notice = await prepared(club)
    await services[PrivacyService].erase(ALICE.player)
    await services[PreferenceService].close_dm(ALICE.player.id)
    await services[NoticeService].finish(row, notice, Sent(ALICE.venue, 1, club.clock()))
    (export,) = await services[PrivacyService].export(ALICE.player)
    assert b'"notices": []' in export.data and b'"preferences": []' in export.data


async def test_a_closed_dm_is_tried_again_after_a_week(club):
    preferences, bob = club.services[PreferenceService], BOB.player.id
    await preferences.set(bob, turns=Turns.DM)
    await preferences.close_dm(bob)
    for days, tried in ((6, False), (1, True)):
        club.clock.advance(days=days)
        assert (await preferences.of(bob)).takes_dms(club.clock()) is tried
