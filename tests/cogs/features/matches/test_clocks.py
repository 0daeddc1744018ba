import pytest

from bot.features.matches.clocks.rules import Clock
from tests.simulated import labels, moves, picture, text


async def opened(world, clock):
    board = await world.start(clock=clock)
    await world.play(board, "a1=1", "b1=2")
    return board


@pytest.mark.parametrize("clock", [str(clock) for clock in Clock if not clock.increment])
async def test_a_timeout_keeps_the_position_and_is_written_once(world, clock):
    board = await opened(world, clock)
    length = Clock(clock).length.total_seconds()
    assert f"<t:{int(world.clock().timestamp() + length)}:R>" in text(board)
    await world.wait(seconds=length - 1)
    assert "to move" in text(board)
    await world.wait(seconds=2)
    assert "**Bob** (Even) wins: Alice ran out of time." in text(board)
    assert moves(board) == ["a1=1", "b1=2"] and await picture(board)

    ended = await world.stored(board)
    await world.wait(days=3)
    assert await world.stored(board) == ended
    assert "**1589** (provisional) · 1W 0D 0L" in text(
        await world.slash(world.bob, "ntt leaderboard")
    )


async def test_each_move_starts_a_new_clock(world):
    board = await world.start(clock="1 minute")
    for move in ("a1=1", "b1=2", "c3=3"):
        await world.wait(seconds=50)
        await world.play(board, move)
    assert "to move" in text(board)


async def test_a_timeout_before_both_have_moved_aborts_the_match(world):
    board = await world.start(clock="1 minute")
    await world.play(board, "a1=1")
    for _ in ("the notice", "the timeout"):
        await world.wait(minutes=2)
    assert "**Bob** did not move in time" in text(board) and "Unrated" in text(board)
    assert "Nobody is listed" in text(await world.slash(world.bob, "ntt leaderboard"))


async def test_nobody_loses_on_time_because_the_bot_was_down(world):
    board = await opened(world, "5 minutes")
    await world.wait(minutes=4)
    await world.restart(hours=3)
    await world.wait(seconds=55)
    deadline = (await world.stored(board)).deadline
    assert "to move" in text(board) and f"<t:{int(deadline.timestamp())}:R>" in text(board)
    await world.wait(minutes=1)
    assert "ran out of time" in text(board)


async def test_an_idle_match_against_the_computer_closes_after_a_week(world):
    board = await world.slash(world.alice, "ntt ai", difficulty="hard")
    await world.play(board, "b1=1")
    await world.wait(days=6)
    assert "to move" in text(board)
    await world.wait(days=2)
    assert "after a week" in text(board)
    assert labels(board) == ["Rematch", "Fair rematch", "Review", "More to play"]
    assert "Nobody is listed" in text(
        await world.slash(world.bob, "ntt leaderboard", view="computer")
    )


async def test_a_move_after_its_deadline_is_late_before_the_sweeper_comes(world):
    board = await opened(world, "1 minute")
    await world.click(world.alice, board, "c3")
    await world.wait(seconds=59)
    world.clock.advance(seconds=2)
    assert "Time had run out" in await world.refusal(world.click(world.alice, board, 3))
    assert moves(board) == ["a1=1", "b1=2"] and "Alice ran out of time" in text(board)


async def test_a_clock_for_the_whole_match_shows_both_times_and_its_flag_within_a_second(world):
    board = await world.start(clock="1+2")
    await world.wait(seconds=10)
    await world.play(board, "a1=1")
    assert "Alice: 0:51 left" in text(board) or "Alice: 0:52 left" in text(board)
    assert "1 minute each, plus 2 seconds a move" in text(board)
    await world.play(board, "b1=2")
    runs_out = int((await world.stored(board)).deadline.timestamp())
    assert f"**Alice**: time runs out <t:{runs_out}:R>" in text(board)
    await world.wait(seconds=51)
    assert "to move" in text(board)
    world.clock.advance(seconds=1)
    await world.env.advance_time(1)
    assert "Alice ran out of time" in text(board)
