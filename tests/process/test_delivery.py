"""Races, and Discord's refusals."""

import pytest

from tests.loopback import ATTACH_FILES, SEND_MESSAGES, VIEW_CHANNEL
from tests.process.boards import match_id, moves
from tests.process.room import HOUR, PATIENCE, Room, eventually, now
from tests.process.store import sql

pytestmark = pytest.mark.asyncio(loop_scope="module")


def private_answers(*taps):
    return [m for tap in taps for m in (tap.message, *tap.followups) if m and m.private_to]


async def test_a_double_tap_plays_one_move(room):
    board = await room.match()
    taps = [room.alice.click(board, "2") for _ in range(2)]
    await eventually(lambda: private_answers(*taps))
    await room.shows(board, 1)
    assert (await room.stored(board))["moves"] == "a:2"
    assert len(private_answers(*taps)) == 1


@pytest.mark.parametrize("first", ["move", "resignation"])
async def test_a_move_racing_a_resignation_leaves_the_newest_board(room, first):
    board = await room.match(played=2)
    asked = room.bob.click(board, "Resign")
    await room.told(asked)
    (question,) = private_answers(asked)
    shown = board.now
    taps = [lambda: room.alice.click(shown, "1"), lambda: room.bob.click(question, "Resign")]
    early, late = taps if first == "move" else reversed(taps)

    slow = room.discord.faults.add(None, delay=0.3, times=1)  # So the later could overtake it.
    sooner = early()
    await eventually(lambda: slow.times == 0)
    await late()
    await sooner
    await room.says(board, "resigned")

    await room.sweeps(1)
    row = await room.stored(board)
    assert "resigned" in board.now.text
    assert len(row["moves"].split()) == len(moves(board.now)) == (3 if first == "move" else 2)
    assert await room.rated_results() == [[1, 0, 0], [0, 0, 1]]


async def test_a_move_that_comes_while_the_timeout_is_on_its_way_is_refused(room):
    board = await room.match(played=2)
    shown = board.now
    slow = room.discord.faults.add(None, routes={"channel_edit"}, delay=0.3, times=1)
    await room.set_deadline(board, now() - HOUR)
    await eventually(lambda: slow.times == 0)
    assert "over" in await room.told(room.alice.click(shown, "1"))
    assert "ran out of time" in board.now.text
    assert moves(board.now) == ("a:1", "a:1")
    assert await room.rated_results() == [[0, 0, 1], [1, 0, 0]]


async def test_a_move_racing_the_deadline_has_one_outcome(room):
    board = await room.match(played=2)
    shown = board.now
    await room.set_deadline(board, now() - HOUR)
    await room.alice.click(shown, "1")
    await room.until_stored(board, lambda row: row["reason"] or len(row["moves"].split()) == 3)
    await room.sweeps()
    row = await room.stored(board)
    assert (row["reason"], len(row["moves"].split())) in [(None, 3), ("timed-out", 2)]
    await room.shows(board, len(row["moves"].split()))
    await room.says(board, "ran out of time" if row["reason"] else "to move")


async def test_a_lost_permission_keeps_the_match_and_is_not_retried(room):
    board = await room.match(played=1)
    room.channel.permissions &= ~(VIEW_CHANNEL | SEND_MESSAGES | ATTACH_FILES)
    await room.make_idle(board)
    await eventually(lambda: room.discord.requests["channel_send"])
    await eventually(lambda: room.discord.refusals.total() >= 2)
    await room.sweeps()
    assert room.discord.refusals == {(403, 50001): 2}  # The board, and the reminder.
    await room.bot.until_nothing_is_owed()

    await room.play(board)
    assert not board.now.files and "```" in board.now.text


async def test_a_match_in_a_locked_thread_goes_on_in_another_channel(room):
    thread = room.channel.add_thread()
    board = await room.match(channel=thread)
    thread.locked = True
    assert "counted" in await room.told(room.alice.click(board, "1"))

    board = await room.answer(room.bob.slash(room.channel, "nim board"))
    assert moves(board.now) == ("a:1",)
    await room.play(board)
    await room.sweeps()
    # The move by its token and through the channel, and retiring the old board.
    assert set(room.discord.refusals) == {(400, 50083)} and room.discord.refusals.total() <= 3


@pytest.mark.parametrize("ending", ["ran out of time", "wins"])
async def test_a_match_that_ends_in_an_archived_thread_shows_its_result(room, ending):
    thread = room.channel.add_thread()
    board = await room.match(played=2, channel=thread, piles="3")
    thread.archived = True
    if ending == "wins":
        await room.alice.click(board, "1")
    else:
        await room.set_deadline(board, now() - HOUR)
    await board.until(lambda shown: "to move" not in shown.text, PATIENCE)
    result = next(m for m in thread.messages if ending in m.now.text)
    assert result.now.files and (await room.stored(board))["message_id"] == result.id
    assert room.pings == [room.bob.id]


@pytest.mark.parametrize(
    ("denied", "named", "edits"),
    [(VIEW_CHANNEL, "view_channel", 0), (SEND_MESSAGES, "send_messages", 1)],
)
async def test_no_request_is_sent_that_is_sure_to_be_forbidden(room, denied, named, edits):
    channel = room.guild.add_channel(permissions=room.channel.permissions & ~denied)
    board = await room.match(played=1, channel=channel)
    await room.make_idle(board)
    await eventually(lambda: room.discord.refusals or f"lacks {named}" in room.bot.log)
    await room.sweeps()
    assert not room.discord.refusals
    assert room.discord.requests["channel_edit"] == edits


async def test_a_board_in_doubt_is_never_edited_without_its_picture_and_buttons(room):
    board = await room.match(played=1)
    await sql(room.bot.database, f"UPDATE matches SET version = 9 WHERE message_id = {board.id}")
    shown = len(board.versions)
    await room.make_idle(board)
    await eventually(lambda: len(room.pings) == 2)
    before, after = board.versions[shown - 1 :]
    assert after.files[0].id != before.files[0].id and after.components != before.components


async def test_an_edit_that_empties_its_bucket_has_not_failed(room):
    board = await room.match(played=1)
    room.discord.line.empty_bucket("PATCH", "/channels/", seconds=3600)
    await room.make_idle(board)
    await eventually(lambda: len(room.pings) == 2)
    assert room.discord.line.emptied == 1
    assert f"Match {match_id(board.now)}: Discord did not take" not in room.bot.log


async def test_an_answer_that_empties_its_bucket_has_not_failed(room):
    board = await room.match()
    room.discord.line.empty_bucket("POST", "/callback", seconds=3600)
    await room.play(board)
    await room.play(board)
    assert room.discord.line.emptied == 1
    assert f"Match {match_id(board.now)}: Discord did not take" not in room.bot.log
    assert not private_answers(*room.discord.interactions)


async def test_a_slow_upload_loses_no_answer(room):
    board = await room.match()
    room.discord.line.upload_seconds = PATIENCE
    tap = room.alice.click(board, "1")
    commands = [room.bob.slash(room.channel, name) for name in ("ntt help", "nim puzzle")]
    commands.append(room.bob.slash(room.channel, "nim ai", difficulty="easy"))
    answers = [await room.answer(command) for command in commands]
    await room.shows(board, 1)
    assert all(message.now.files for message in (board, *answers))
    assert [message.private_to for message in answers] == [room.bob, room.bob, None]
    assert [sent.followups for sent in (tap, *commands)] == [[]] * 4


async def test_an_edit_due_sixteen_minutes_after_the_last_tap_goes_through_the_channel(room):
    with room.bot.long_search():
        command, board = await room.against_hard()
        command.age(16 * 60)
    await room.shows(board, 1)
    assert room.discord.refusals == {(401, 50027): 1}
    assert room.discord.requests["channel_edit"]


async def test_a_deferred_challenge_pings_and_a_deferred_refusal_stays_private(room):
    other = Room(room.discord, room.bot)
    await other.answer(other.challenge())
    public = len(other.channel.messages)
    async with room.bot.locked_database():
        challenge = room.challenge()
        illegal = other.challenge()  # A repeat, which is refused inside the transaction.
        assert [(await challenge).response, (await illegal).response] == [5, 5]

    assert "challenges you" in (await room.answer(challenge)).now.content
    assert room.pings == [room.bob.id]
    assert "already" in await other.told(illegal)
    await eventually(lambda: challenge.message.deleted and illegal.message.deleted)
    leftovers = [m for m in other.channel.messages[public:] if not m.private_to]
    assert {version.content for m in leftovers for version in m.versions} == {"", "…"}


async def test_a_server_with_only_the_commands_plays_and_is_never_posted_to(room):
    room = Room(room.discord, room.bot, joined=False)
    challenge = room.challenge()
    board = await room.answer(challenge)
    assert "Only my commands are installed" in await room.told(challenge)
    await room.bob.click(board, "Accept")
    await room.shows(board, 0)
    await room.play(board)
    board = await room.answer(room.bob.slash(room.channel, "nim move", pile="a", take=2))

    await room.make_idle(board)
    await room.bot.until_nothing_is_owed()
    await room.set_deadline(board, now() - HOUR)
    await room.until_stored(board, lambda row: row["reason"] == "timed-out")
    assert "over" in await room.told(room.alice.click(board, "1"))
    assert "ran out of time" in board.now.text
    assert not room.discord.refusals


async def test_an_apology_never_replaces_a_board_that_discord_took_after_all(room):
    board = await room.match()
    room.discord.faults.add(403, routes={"callback"}, after=True, times=1)
    assert "counted" in await room.told(room.alice.click(board, "1"))
    assert moves(board.now) == ("a:1",)


@pytest.mark.parametrize("after", [False, True], ids=["unsent", "unconfirmed"])
async def test_a_cut_connection_neither_loses_nor_doubles_an_answer(room, after):
    cut = room.discord.faults.add(None, routes={"callback"}, cut=True, after=after, times=1)
    board = await room.match()
    assert room.pings == [room.bob.id]
    cut.times = 1
    assert "not your turn" in await room.told(room.bob.click(board, "1"))
    await room.play(board)
    assert cut.times == 0
    assert len([message for message in room.channel.messages if message.private_to]) == 1


async def test_a_challenge_that_was_posted_but_answered_with_503_is_not_posted_again(room):
    room.discord.faults.add(503, routes={"callback"}, after=True, times=1)
    challenge = await room.answer(room.challenge())
    await room.until_stored(challenge, lambda row: row["message_id"])
    await room.bot.until_served()
    assert room.channel.messages == [challenge] and room.pings == [room.bob.id]


async def test_a_move_whose_tap_expired_is_shown_through_the_channel(room):
    board = await room.match()
    tap = room.alice.click(board, "1")
    tap.expire()
    await room.shows(board, 1)
    assert room.discord.refusals == {(404, 10062): 1}


async def test_a_typed_move_that_cannot_be_posted_reaches_the_old_board(room):
    board = await room.match()
    room.discord.faults.add(403, routes={"callback"}, times=1)
    await room.alice.slash(room.channel, "nim move", pile="a", take=1)
    await room.shows(board, 1)


async def test_a_long_rate_limit_holds_up_neither_the_match_nor_later_requests(room):
    board = await room.match(played=1)
    limit = room.discord.faults.add(429, routes={"channel_edit"}, times=1)
    limit.retry_after, limit.everywhere = 29, True
    await room.make_idle(board)
    await eventually(lambda: limit.times == 0)
    await room.play(board)
    await eventually(lambda: room.pings == [room.bob.id] * 2)
    assert f"Match {match_id(board.now)}: Discord did not take" in room.bot.log


async def test_an_autocomplete_that_came_too_late_logs_no_traceback(room):
    late = room.alice.autocomplete(room.channel, "nim move", "pile")
    late.expire()
    await eventually(lambda: "autocomplete" in room.bot.log)
    assert "Traceback" not in room.bot.log
