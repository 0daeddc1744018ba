import json
from unittest.mock import patch

import pytest

from bot.engine.starts import Start
from bot.features.challenges.service import ChallengeService
from bot.features.matches.clocks.rules import Clock
from bot.features.matches.venue import Venue
from bot.features.people.service import PreferenceService
from bot.games.players import Human
from cogs.delivery.worker import Worker
from tests.simulated import internals, labels, match_id, moves, text
from tests.simulated.world import SLIP


def standing(world, member, channel=None):
    """The notices that mention the member."""
    return [
        message
        for message in world.history(channel, member)
        if labels(message) == ["Show board"] and member.mention in message.content
    ]


def direct(world, member):
    return standing(world, member, member.user.dm_channel)


def pinged(world, member):
    return world.pings().count(member.id)


async def alices_turn(world, **options):
    """Bob sees her move, and answers after she has been gone for ten minutes."""
    board = await world.start(**options)
    await world.play(board, "a1=1")
    await world.wait(seconds=1)
    await world.click(world.bob, board, "Rules")
    await world.wait(minutes=10)
    await world.play(board, "b1=2")
    return board


async def test_an_absent_player_is_told_of_their_turn_at_once_and_only_once(world):
    board = await alices_turn(world)
    (notice,) = standing(world, world.alice)
    assert "it is your move against **Bob**" in notice.content
    assert f"Match #{match_id(board)}" in notice.content
    await world.restart(seconds=5)
    await world.wait(hours=10)
    assert (pinged(world, world.alice), pinged(world, world.bob)) == (1, 1)


@pytest.mark.parametrize(("clock", "pace"), [("1 minute", 55), ("5 minutes", 110), ("1 day", 110)])
async def test_quick_play_pings_nobody_from_the_challenge_to_the_result(world, clock, pace):
    board = await world.start(clock=clock)
    for index, move in enumerate(SLIP):
        await world.wait(seconds=29 if clock == "1 minute" and index < 2 else pace)
        await world.play(board, move)
    await world.wait(hours=1)
    assert "wins" in text(board) and world.pings() == [world.bob.id]


async def test_a_quick_move_costs_one_write_and_no_read(world):
    board = await world.start("nim")
    database = world.services.database
    with (
        patch.object(database, "write", wraps=database.write) as write,
        patch.object(database, "read", wraps=database.read) as read,
    ):
        await world.click(world.alice, board, "a")
        read.reset_mock()
        await world.click(world.alice, board, "1")
    assert moves(board) == ["a:1"] and (write.call_count, read.call_count) == (1, 0)


async def test_a_player_who_left_just_before_the_answer_is_told_two_minutes_later(world):
    board = await world.start()
    await world.play(board, "a1=1", "b1=2")
    await world.wait(seconds=119)
    assert not pinged(world, world.alice)
    await world.restart(seconds=0)
    await world.wait(seconds=2)
    assert pinged(world, world.alice) == 1


async def test_half_a_move_shows_that_a_player_has_seen_their_turn(world):
    board = await world.start()
    await world.play(board, "a1=1", "b1=2")
    await world.wait(seconds=100)
    await world.click(world.alice, board, "c3")
    half_made = text(board)
    await world.wait(seconds=30)
    assert text(board) == half_made
    await world.wait(minutes=10)
    assert not pinged(world, world.alice)


async def test_the_outbox_sends_what_a_crash_left_unsent(world):
    with patch.object(Worker, "_hand_out"):
        await alices_turn(world)
    assert not pinged(world, world.alice)
    await world.restart(seconds=5)
    await world.wait(seconds=5)
    assert pinged(world, world.alice) == 1


async def test_a_notice_that_discord_may_have_taken_is_tried_again_with_its_nonce(world):
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await alices_turn(world)
    await world.restart(seconds=5)
    await world.wait(minutes=30)
    tries = [
        r.json
        for r in world.env.http_requests
        if r.method == "POST" and r.json.get("enforce_nonce")
    ]
    assert len(tries) == 2 and tries[0]["nonce"] == tries[1]["nonce"]
    assert len(standing(world, world.alice)) == 1


async def test_an_acceptance_and_a_prompt_first_move_are_one_ping(world):
    board = await world.slash(world.alice, "ntt challenge", opponent=world.bob, side="even")
    await world.wait(hours=23)
    await world.click(world.bob, board, "Accept")
    (notice,) = standing(world, world.alice)
    assert "**Bob** accepted your challenge" in notice.content and "move" not in notice.content
    await world.play(board, "a1=1")
    await world.wait(minutes=10)
    assert "it is your move" in notice.content and pinged(world, world.alice) == 1


@pytest.mark.parametrize(("clock", "ahead"), [("1 hour", 10), ("1 day", 180), ("3 days", 720)])
async def test_one_last_warning_and_then_the_result_each_replace_the_notice(world, clock, ahead):
    await alices_turn(world, clock=clock)
    await world.wait(seconds=Clock(clock).length.total_seconds() - 60 * ahead - 1)
    assert pinged(world, world.alice) == 1
    await world.wait(seconds=2)
    await world.restart(seconds=0)
    await world.wait(minutes=1)
    (notice,) = standing(world, world.alice)
    assert "last warning" in notice.content and pinged(world, world.alice) == 2
    await world.wait(minutes=ahead)
    for member in (world.alice, world.bob):
        (notice,) = standing(world, member)
        assert "**Bob** (Even) wins: Alice ran out of time." in notice.content
    await world.restart(seconds=0)
    await world.wait(days=2)
    assert (pinged(world, world.alice), pinged(world, world.bob)) == (3, 2)


async def test_a_short_clock_has_no_warning(world):
    board = await world.start(clock="5 minutes")
    await world.play(board, "a1=1", "b1=2")
    for _ in range(9):
        await world.wait(seconds=30)
    assert pinged(world, world.alice) == 1


async def test_a_resignation_is_told_only_to_the_one_who_is_away(world):
    board = await alices_turn(world)
    await world.wait(hours=1)
    await world.resign(world.bob, board)
    (notice,) = standing(world, world.alice)
    assert "Bob resigned" in notice.content and not standing(world, world.bob)


async def test_show_board_brings_the_live_board_and_the_move_takes_the_notice_down(world):
    old = await alices_turn(world)
    (notice,) = standing(world, world.alice)
    copy = await world.click(world.carol, notice, "Show board")
    assert copy.ephemeral and "to move" in text(old)
    board = await world.click(world.alice, notice, "Show board")
    assert not board.ephemeral and "has moved" in old.content
    await world.play(board, "c3=3")
    assert not standing(world, world.alice)


async def test_two_matches_keep_their_own_notices(world):
    boards = [await world.start(second=other) for other in (world.bob, world.carol)]
    for board in boards:
        await world.play(board, "a1=1")
    await world.wait(minutes=5)
    for board in boards:
        await world.play(board, "b1=2")
    await world.play(boards[0], "c3=3")
    await world.wait(seconds=5)  # The channel has had its share of messages.
    (notice,) = standing(world, world.alice)
    assert "Carol" in notice.content


async def test_a_dm_leads_to_the_board_and_leaves_it_in_the_server(world):
    await world.slash(world.alice, "preferences set", turns="dm")
    await world.slash(world.alice, "ntt-admin settings", reminders=False)
    board = await alices_turn(world)
    (notice,) = direct(world, world.alice)
    assert not standing(world, world.alice)
    copy = (await world.alice.user.click(notice, label="Show board")).response
    assert moves(copy) == ["a1=1", "b1=2"] and f"/{board.id})" in copy.content
    assert (await world.stored(board)).message_id == board.id
    await world.play(board, "c3=3")
    assert not direct(world, world.alice)


async def test_a_closed_dm_falls_back_to_the_channel_and_is_tried_again_only_when_asked(world):
    path = f"/channels/{world.alice.user.dm_channel.id}/messages"
    await world.slash(world.alice, "preferences set", turns="dm")
    world.env.inject_error("POST", path, status=403, code=50007)
    await alices_turn(world)
    assert len(standing(world, world.alice)) == 1
    await world.restart(seconds=0)
    await world.wait(hours=22)
    assert "last warning" in standing(world, world.alice)[0].content
    assert sum(request.path == path for request in world.env.http_requests) == 1
    assert "was refused" in text(await world.slash(world.alice, "preferences show"))
    await world.slash(world.alice, "preferences set", turns="dm")
    await world.wait(hours=3)
    assert "is over" in direct(world, world.alice)[0].content and not standing(world, world.alice)


async def test_a_refused_dm_is_no_longer_mentioned_once_dms_are_tried_again(world):
    await world.slash(world.alice, "preferences set", turns="dm")
    await world.services[PreferenceService].close_dm(world.alice.id)
    await world.wait(days=7)
    assert "was refused" not in text(await world.slash(world.alice, "preferences show"))


@pytest.mark.parametrize(
    ("command", "choice"),
    [("preferences set", {"turns": "off"}), ("ntt-admin settings", {"reminders": False})],
)
async def test_notices_can_be_silenced(world, command, choice):
    await world.slash(world.alice, command, **choice)
    board = await alices_turn(world)
    for _ in range(2):
        await world.wait(hours=22)
    assert "ran out of time" in text(board) and not pinged(world, world.alice)


async def test_the_computer_never_causes_a_notice(world):
    await world.slash(world.carol, "ntt ai", difficulty="easy")
    for _ in range(2):
        await world.wait(days=4)
    assert world.pings() == []


async def test_a_challenge_on_a_slow_clock_lasts_a_day(world):
    offers = [
        await world.slash(world.alice, f"{game} open", clock=clock)
        for game, clock in (("ntt", "1 hour"), ("nim", "1 day"), ("tactix", "3 days"))
    ]
    await world.wait(hours=23, minutes=59)
    assert ["expired" in text(offer) for offer in offers] == [True, False, False]
    await world.wait(minutes=2)
    assert all("expired" in text(offer) for offer in offers) and world.pings() == []


async def test_a_short_clock_starts_only_when_the_absent_challenger_has_been_told(world):
    board = await world.slash(world.alice, "ntt open", side="odd", clock="1 minute")
    await world.wait(minutes=9)
    with patch.object(Worker, "_hand_out"):
        await world.click(world.bob, board, "Accept")
    await world.wait(seconds=90)
    (notice,) = standing(world, world.alice)
    runs_out = f"<t:{int(world.clock().timestamp()) + 60}:R>"
    assert "Your move" in notice.content
    assert runs_out in notice.content and runs_out in text(board)
    await world.wait(seconds=59)
    assert "to move" in text(board)
    await world.wait(seconds=2)
    assert "unplayed" in text(board)


async def test_the_end_of_a_first_leg_is_no_result_and_a_series_keeps_one_notice(world):
    board = await alices_turn(world, legs=2)
    await world.wait(minutes=10)
    await world.resign(world.bob, board)
    await world.wait(minutes=1)
    assert pinged(world, world.alice) == 1
    second = await world.click(world.bob, standing(world, world.alice)[0], "Show board")
    assert "Match 2 of 2" in text(second)
    await world.wait(minutes=5)
    await world.play(second, "a1=1")
    (notice,) = standing(world, world.alice)
    assert f"Match #{match_id(second)}" in notice.content
    await world.wait(minutes=5)
    await world.resign(world.bob, second)
    (notice,) = standing(world, world.alice)
    assert "**Alice** wins the series." in notice.content


async def arrange(world):
    """Alice against Bob, for the bot to announce."""
    people = Human(world.alice.id, "Alice"), Human(world.bob.id, "Bob")
    venue, start = Venue.server(world.guild.id, world.channel.id), Start("ntt:3")
    await world.services.database.write(
        lambda session: world.services[ChallengeService].arrange(
            session, venue, people, start, Clock.ONE_DAY, 1, False, False
        )
    )
    await world.wait(seconds=5)


@pytest.mark.parametrize(
    ("turns", "pings", "dms"), [("channel", 1, 0), ("dm", 1, 1), ("off", 0, 0)]
)
async def test_an_announcement_honours_preferences_and_is_that_turns_only_ping(
    world, turns, pings, dms
):
    for member in (world.alice, world.bob):
        await world.slash(member, "preferences set", turns=turns)
    await arrange(world)
    assert "has begun" in world.history()[-1].content
    await world.restart(seconds=5)
    await world.wait(hours=1)
    for member in (world.alice, world.bob):
        assert (pinged(world, member), len(direct(world, member))) == (pings, dms)


async def test_a_standing_notice_is_exported_and_erased_and_the_opponent_hears_the_result(world):
    await alices_turn(world)
    await world.wait(minutes=5)
    page = await world.slash(world.alice, "ntt privacy")
    export = await world.click(world.alice, page, "Export")
    (kept,) = json.loads(await export.attachments[0].read())["notices"]
    assert int(kept["message_id"]) == standing(world, world.alice)[0].id
    await world.click(world.alice, page, "Erase", "Erase everything")
    await world.wait(seconds=5)
    assert "The other side resigned" in standing(world, world.bob)[0].content
    export = await world.click(world.alice, await world.slash(world.alice, "ntt privacy"), "Export")
    assert json.loads(await export.attachments[0].read())["notices"] == []
    assert pinged(world, world.alice) == 1


async def test_a_notice_that_someone_deleted_is_no_obstacle(world):
    await alices_turn(world)
    internals.delete_message(world.env, standing(world, world.alice)[0])
    await world.wait(hours=22)
    assert "last warning" in standing(world, world.alice)[0].content


async def test_a_timeout_where_the_bot_may_not_post_costs_no_rating(world):
    channel = world.restricted_channel(send_messages=False)
    board = (await world.alice.slash(channel, "ntt open", side="odd", clock="5 minutes")).response
    await world.click(world.bob, board, "Accept")
    await world.play(board, "a1=1")
    await world.wait(minutes=3)
    await world.play(board, "b1=2")
    await world.wait(minutes=6)
    assert "ran out of time" in text(board) and "Rating" not in text(board)
    assert "could not tell the absent player" in text(board)
