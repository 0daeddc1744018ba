import asyncio

import pytest

from tests.process.room import PATIENCE, Room, eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")
CLASS = 25


async def attempt(pupil, post):
    tap = pupil.click(post, "Solve")
    await tap

    def board():
        return next(
            (m for m in (tap.message, *tap.followups) if m.private_to and m.now.embeds), None
        )

    return await eventually(board)


async def solve(room, pupil, post, slips):
    """From 5 chips, taking 1 wins and taking 2 loses."""
    for _ in range(slips):
        board = await attempt(pupil, post)
        await pupil.click(board, "2")
        await room.says(board, "Not solved")
    board = await attempt(pupil, post)
    await pupil.click(board, "1")
    await room.shows(board, 2)
    await pupil.click(board, str(4 - int(board.now.field("Moves")[-1])))
    await room.says(board, "Solved!")
    assert board.private_to is pupil


async def class_solves(room, size):
    command = room.alice.slash(room.channel, "nim problem", board="5", rules="game-1")
    post = await room.answer(command)
    pupils = [room.discord.add_user(f"pupil{number}") for number in range(size)]
    await asyncio.gather(*(solve(room, p, post, n % 2) for n, p in enumerate(pupils)))
    counts = str(size + size // 2), str(size)
    await post.until(lambda v: (v.field("Attempts"), v.field("Solvers")) == counts, PATIENCE)
    return post


async def test_a_class_solves_a_problem_and_its_post_is_edited_a_few_times(room):
    post = await class_solves(room, CLASS)
    assert len(post.versions) < CLASS and not room.discord.refusals
    results = await room.answer(room.alice.click(post, "Results"))
    assert results.private_to is room.alice
    assert [results.now.text.count(f"solved · {n}") for n in ("1 try", "2 tries")] == [13, 12]


async def test_the_post_is_counted_where_the_bot_has_only_the_taps_tokens(room):
    await class_solves(Room(room.discord, room.bot, joined=False), 3)
    assert not room.discord.refusals
