"""Who is told of a turn in time, and what a timeout costs someone who was not."""

import pytest

from bot.engine.starts import Start
from bot.features.challenges.service import ChallengeService
from bot.features.matches.board_rows import BOARD
from bot.features.matches.boards import BoardService
from bot.features.matches.clocks import store as clocks
from bot.features.matches.clocks.rules import Clock
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.match import Stakes
from bot.features.matches.presence import Touches
from bot.features.matches.requests import Ref
from bot.features.notices.rules import NOTICE, News
from bot.features.notices.service import NoticeService
from bot.features.notices.store import Sent
from bot.features.people.preferences import Turns
from bot.features.people.service import PreferenceService
from bot.features.servers.service import GuildService
from bot.games.outcome import Reason
from bot.games.rules import Seat
from tests.features.club import ALICE, BOB, GUILD, ONLY_SHARD


async def wait(club, match, arrives=False, **span):
    """Does what falls due in that time. Returns the match, and the news that was due."""
    services = club.services
    club.clock.advance(**span)
    await services.database.write(lambda s: clocks.beat(s, ONLY_SHARD, club.clock()))
    await services[ClockService].beat(ONLY_SHARD)
    await club.run_out(match)
    said = []
    while rows := await club.due(NOTICE):
        for row in rows:
            if notice := await services[NoticeService].prepare(row):
                says = notice.news and notice.news.is_said
                sent = Sent(ALICE.venue, 1, club.clock()) if says and arrives else None
                await services[NoticeService].finish(row, notice, sent)
                said += [notice.news] if says else []
            services.outbox.settle(row)
    return await club.run_out(match), said


@pytest.fixture(autouse=True)
async def running_clocks(club):
    await club.services[ClockService].beat(ONLY_SHARD)


async def alices_turn(club, after_minutes=10):
    match = await club.play(await club.start(), "a:1")
    club.clock.advance(minutes=after_minutes)
    return await club.play(match, "b:1")


async def timed_out(club, match):
    match, _ = await wait(club, match, days=2)
    assert match.outcome.reason is Reason.TIMED_OUT
    return match


@pytest.mark.parametrize("accepted_after", [0, 20, 40, 59, 100])
async def test_a_challenger_has_a_whole_minute_after_their_notice(club, accepted_after):
    challenges = club.services[ChallengeService]
    offer = await challenges.start(ALICE, BOB.player, club.terms(clock=Clock.ONE_MINUTE))
    club.clock.advance(seconds=accepted_after)
    match = await club.show(await challenges.accept(BOB, Ref(offer.match.id)))
    match, news = await wait(club, match, arrives=True, seconds=30)
    assert news == [News.ACCEPTED]
    assert round((match.deadline - club.clock()).total_seconds()) == 60


async def test_aborts_that_nobody_could_be_told_of_are_no_habit(club):
    stakes = []
    for arrives in (False, False, False, True, True, True):
        match, _ = await wait(club, await club.start(clock=Clock.ONE_MINUTE), arrives, seconds=30)
        stakes.append((await wait(club, match, seconds=61))[0].stakes)
    assert stakes == [Stakes.UNTOLD] * 3 + [Stakes.TOO_SHORT] * 2 + [Stakes.RATED]


@pytest.mark.parametrize("reminders", [True, False])
async def test_a_timeout_is_unrated_if_no_notice_arrived(club, reminders):
    await club.services[GuildService].set(GUILD, reminders=reminders)
    match, _ = await wait(club, await alices_turn(club), seconds=1)
    match = await timed_out(club, match)
    assert (match.stakes, match.ratings) == (Stakes.UNTOLD, None)


@pytest.mark.parametrize("arrive", [(True, False), (False, True)])
async def test_either_the_notice_or_the_last_warning_is_enough(club, arrive):
    match = await alices_turn(club)
    for arrives, hours in zip(arrive, (0, 22), strict=True):
        match, _ = await wait(club, match, arrives, hours=hours)
    assert (await timed_out(club, match)).ratings


async def test_turning_notices_off_dodges_nothing(club):
    await club.services[PreferenceService].set(ALICE.player.id, turns=Turns.OFF)
    match, _ = await wait(club, await alices_turn(club), seconds=1)
    assert (await timed_out(club, match)).ratings


async def test_walking_away_from_the_board_dodges_nothing(club):
    match, news = await wait(club, await alices_turn(club, after_minutes=1), minutes=3)
    assert news == [News.TURN] and (await timed_out(club, match)).ratings


async def test_a_player_who_has_looked_at_the_turn_needs_no_notice(club):
    match, _ = await wait(club, await alices_turn(club), seconds=1)
    club.services[Touches].note(match.id, ALICE.player, club.clock())
    assert (await timed_out(club, match)).ratings


async def test_a_missed_notice_excuses_only_its_own_turn(club):
    match, _ = await wait(club, await alices_turn(club), seconds=1)
    assert (await timed_out(club, await club.play(match, "c:1", "a:1"))).ratings


@pytest.mark.parametrize(("board", "reason"), [(None, Reason.UNSHOWN), (1, Reason.ABORTED)])
async def test_an_announcement_that_could_not_be_posted_is_charged_to_nobody(club, board, reason):
    services, people = club.services, (ALICE.player, BOB.player)
    match = await services.database.write(
        lambda session: services[ChallengeService].arrange(
            session, ALICE.venue, people, Start("ntt:3"), Clock.FIVE_MINUTES, 1, True, False
        )
    )
    assert (await wait(club, match, minutes=6))[0].outcome is None
    boards = services[BoardService]
    await (
        boards.place(match, match.venue, board, announced=True) if board else boards.give_up(match)
    )
    services.outbox.settle(*await club.due(BOARD))
    match, _ = await wait(club, match, minutes=6)
    assert (match.outcome.reason, match.stakes) == (reason, Stakes.TOO_SHORT)
    assert match.absent is (Seat.FIRST if board else None)
