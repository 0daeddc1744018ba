"""What the bot owes arrives although Discord fails, and a clock runs only on a board that shows.

Requests that Discord applies without answering, and kills, are in ``tests/process/test_owed.py``.
"""

import re
from contextlib import contextmanager

import pytest

from tests.simulated import enabled, internals, labels, match_id, moves, text, tournaments

POSTING = "POST", "/channels/*/messages"
EVERYTHING = "*", "*"
MINUTE, DAY = 60, 24 * 3600


@contextmanager
def failing(world, route=EVERYTHING, status=503, code=0):
    world.env.inject_error(*route, status=status, code=code, times=None)
    yield
    internals.end_faults(world.env)


async def go_by(world, seconds, step=5):
    for _ in range(seconds // step):
        await world.wait(seconds=step)


async def until(world, look, within=MINUTE + 5, step=5):
    """The first true result of ``look()``. By default there is time for one more try."""
    for _ in range(within // step):
        if found := look():
            return found
        await world.wait(seconds=step)
    return look() or pytest.fail("\n\n".join(map(text, world.history())))


async def bobs_turn_to_come(world, clock):
    """Alice is about to move, and both are at the board."""
    board = await world.start("nim", rules="game-1", piles="20", clock=clock, legs=2)
    await world.play(board, "a:1", "a:1")
    return board


def notices(world, member):
    found = world.history(viewer=member)
    return [m for m in found if labels(m) == ["Show board"] and member.mention in m.content]


def boards(world):
    """Those on which a move can be made."""
    places = world.channel, *world.channel.threads
    return [m for place in places for m in world.history(place) if "Resign" in enabled(m)]


def seconds_left(world, message):
    return int(re.search(r"<t:(\d+):R>", text(message))[1]) - world.clock().timestamp()


def requests(world):
    return len(world.env.http_requests)


def given_up(world):
    (family,) = world.services.metrics.undeliverable.collect()
    return sum(sample.value for sample in family.samples if sample.name.endswith("_total"))


async def results(world):
    return text(await world.slash(world.carol, "nim leaderboard"))


async def paired(world, **options):
    """The card of a tournament that Alice and Bob have joined."""
    plan = {"game": "nim", "format": "knockout", "legs": 1, "start": "standard"}
    return await tournaments.with_players(world, 2, **plan | options)


@pytest.mark.parametrize(
    ("clock", "length", "outage"),
    [("1 minute", MINUTE, 30), ("1 minute", MINUTE, 10 * MINUTE), ("1 day", DAY, 30)],
)
async def test_a_move_that_discord_could_not_show_costs_the_opponent_no_time(
    world, clock, length, outage
):
    board = await bobs_turn_to_come(world, clock)
    if length == DAY:  # So that Bob is owed a notice, which fails too.
        await world.wait(minutes=10)
    with failing(world):
        await world.alice.click(board, label="2")
        await go_by(world, outage, step=outage // 6)
        assert moves(board) == ["a:1", "a:1"]

    await until(world, lambda: len(moves(board)) == 3)
    assert "to move" in text(board) and seconds_left(world, board) == pytest.approx(length, abs=2)
    await world.wait(seconds=length - 5)
    assert "to move" in text(board)
    bob_is_away = length == DAY or outage > 2 * MINUTE
    assert len(notices(world, world.bob)) == bob_is_away
    await until(world, lambda: "Bob ran out of time" in text(board))
    assert "1W 0D 0L" in await results(world)


async def test_a_first_move_has_its_whole_time_after_an_acceptance_that_was_not_shown(world):
    board = await world.slash(
        world.alice, "nim challenge", opponent=world.bob, side="first", clock="1 minute"
    )
    with failing(world):
        await world.bob.click(board, label="Accept")
        await go_by(world, 5 * MINUTE, step=MINUTE)
    await until(world, lambda: "to move" in text(board))
    assert seconds_left(world, board) >= MINUTE - 2
    await until(world, lambda: notices(world, world.alice))


async def test_a_failure_while_the_board_shows_the_turn_gives_its_player_no_time(world):
    """Or whoever can make an edit fail could stop their own clock."""
    board = await bobs_turn_to_come(world, "1 minute")
    with failing(world, ("PATCH", "*")):
        await world.alice.click(board, label="Rules")
        await go_by(world, 70, step=10)
    await until(world, lambda: "Alice ran out of time" in text(board))


async def test_one_503_loses_no_notice_of_a_turn(world):
    board = await bobs_turn_to_come(world, "1 day")
    await world.wait(minutes=10)
    world.env.inject_error(*POSTING, status=503)
    await world.play(board, "a:2")
    await go_by(world, 2 * MINUTE, step=30)
    (notice,) = notices(world, world.bob)
    assert "it is your move" in notice.content


async def test_503s_lose_neither_a_pairings_pings_nor_any_of_its_time(world):
    card = await paired(world, clock="1 minute")
    with failing(world, POSTING):
        await world.click(world.alice, card, "Start")
        await go_by(world, 5 * MINUTE, step=MINUTE)
        pinged = len(world.pings())
    (board,) = await until(world, lambda: boards(world))
    assert sorted(world.pings()[pinged:]) == sorted([world.alice.id, world.bob.id])
    assert seconds_left(world, board) >= MINUTE - 2


async def test_503s_do_not_lose_the_daily_post(world):
    with failing(world, POSTING):
        await world.slash(world.alice, "ntt-admin settings", post_puzzles=True)
        await go_by(world, MINUTE, step=20)
    await go_by(world, 3 * MINUTE, step=MINUTE)
    assert ["The puzzles of 5 Jan 2026" in m.content for m in world.history()] == [True]


async def test_503s_do_not_leave_a_thread_open(world):
    await world.slash(world.alice, "ntt-admin settings", threads=True)
    await world.start()
    (thread,) = world.channel.threads
    await world.resign(world.alice, *boards(world))
    with failing(world):
        await go_by(world, 3 * MINUTE, step=MINUTE)
    await world.wait(minutes=1)
    assert (await world.bot.fetch_channel(thread.id)).archived


async def test_after_downtime_the_mover_is_told_and_the_board_has_the_new_deadline(world):
    board = await bobs_turn_to_come(world, "5 minutes")
    await world.wait(minutes=3)
    assert notices(world, world.alice)
    pinged = len(world.pings())
    await world.restart(hours=3)
    await go_by(world, 10)
    assert world.pings()[pinged:] == [world.alice.id]
    (notice,) = notices(world, world.alice)
    left = seconds_left(world, board)
    assert left > 2 * MINUTE - 10 and seconds_left(world, notice) == pytest.approx(left, abs=1)
    await world.wait(seconds=left - 5)
    assert "to move" in text(board)
    await until(world, lambda: "Alice ran out of time" in text(board))


async def test_a_quick_restart_pings_nobody(world):
    await bobs_turn_to_come(world, "1 day")
    await world.wait(minutes=3)
    pinged = world.pings()
    await world.restart(seconds=5)
    await go_by(world, 10)
    assert world.pings() == pinged


async def test_a_deleted_tournament_board_is_posted_again_and_its_result_counts(world):
    await world.click(world.alice, await paired(world, clock="1 minute"), "Start")
    (deleted,) = await until(world, lambda: boards(world))
    number = match_id(deleted)
    internals.delete_message(world.env, deleted)

    (board,) = await until(world, lambda: boards(world), within=3 * MINUTE)
    assert match_id(board) == number and seconds_left(world, board) >= MINUTE - 7
    await world.play_out(board)
    (podium,) = await until(world, lambda: [m for m in world.history() if "Podium" in text(m)])
    assert "wins" in podium.content


async def test_deleting_the_board_on_ones_own_turn_does_not_put_off_a_loss_for_ever(world):
    await bobs_turn_to_come(world, "1 minute")
    await world.click(world.alice, *boards(world), "Rules")
    for _ in range(20):
        for board in boards(world):
            internals.delete_message(world.env, board)
        await world.wait(seconds=30)
    assert re.search(r"Bob.*\n.*1W 0D 0L", await results(world))


async def test_deleting_the_board_after_ones_move_costs_the_opponent_no_time(world):
    deleted = await bobs_turn_to_come(world, "1 minute")
    await world.play(deleted, "a:2")
    internals.delete_message(world.env, deleted)
    (board,) = await until(world, lambda: boards(world))
    assert seconds_left(world, board) == pytest.approx(MINUTE, abs=2)
    await world.wait(seconds=MINUTE - 5)
    assert "to move" in text(board)
    await until(world, lambda: "Bob ran out of time" in text(board))


async def test_a_move_that_can_never_be_shown_wins_nothing(world):
    """As when its player locks the thread, or shuts the bot out, as they move."""
    board = await bobs_turn_to_come(world, "1 minute")
    with failing(world, status=403, code=50001):
        await world.alice.click(board, label="2")
        await go_by(world, 10 * MINUTE, step=MINUTE)
    await world.wait(days=8)
    assert "Nobody is listed" in await results(world)


async def test_shutting_the_bot_out_on_ones_own_turn_is_no_escape(world):
    board = await bobs_turn_to_come(world, "1 minute")
    await world.click(world.alice, board, "Rules")
    with failing(world, status=403, code=50001):
        await go_by(world, 5 * MINUTE, step=30)
    assert re.search(r"Bob.*\n.*1W 0D 0L", await results(world))


async def test_a_notice_is_dropped_if_its_turn_is_played_before_it_can_go(world):
    board = await bobs_turn_to_come(world, "1 day")
    await world.wait(minutes=10)
    with failing(world, POSTING):
        await world.play(board, "a:2")
        await world.wait(seconds=5)
        await world.play(board, "a:1")
    await go_by(world, 90, step=30)
    assert not notices(world, world.bob) and given_up(world) == 0


async def test_a_daily_post_is_dropped_when_its_day_is_over(world):
    with failing(world, POSTING):
        await world.slash(world.alice, "ntt-admin settings", post_puzzles=True)
        await world.wait(seconds=5)
        await world.wait(hours=13)
    await go_by(world, 3 * MINUTE, step=MINUTE)
    assert ["The puzzles of 6 Jan 2026" in m.content for m in world.history()] == [True]


@pytest.mark.parametrize(("status", "code", "tries"), [(403, 50013, 1), (503, 0, 11)])
async def test_what_can_never_be_delivered_ends_and_is_counted(world, status, code, tries):
    board = await bobs_turn_to_come(world, "3 days")
    await world.wait(minutes=10)
    with failing(world, POSTING, status, code):
        await world.play(board, "a:2")
        await go_by(world, 36 * 3600, step=3 * 3600)
    assert world.pings().count(world.bob.id) == 1 + tries  # After the challenge.
    sent = requests(world)
    await world.wait(hours=1)
    assert given_up(world) == 1 and requests(world) == sent
