from bot.games import rules_for
from tests.simulated.learner import tap_move
from tests.simulated.messages import labels, moves, text

EVEN_TO_MOVE = ". 1 ./. . ./4 . 3"


async def ai(world, board=EVEN_TO_MOVE, **options):
    return await world.slash(world.alice, "ntt ai", difficulty="easy", board=board, **options)


async def test_ai_plays_from_a_typed_board_on_the_side_to_move_and_never_counts(world):
    board = await ai(world)
    assert moves(board) == ["b1=1", "a3=4", "c3=3"]
    assert "**Alice** (Even) to move" in text(board) and "not counted" in text(board)
    assert "no move to take back" in await world.refusal(world.click(world.alice, board, "Undo"))
    await world.play_out(board, level="hard")
    assert not (await world.stored(board)).on_a_table
    again = await world.click(world.alice, board, "Try again")
    assert len(moves(again)) == 3 and "**Alice** (Even) to move" in text(again)


async def test_a_named_side_leaves_the_first_move_to_the_computer(world):
    board = await ai(world, ". 1 ./. . ./. . .", side="odd")
    assert len(moves(board)) == 2 and "**Alice** (Odd) to move" in text(board)


async def test_a_typed_board_that_cannot_be_played_is_refused_with_the_cause(world):
    assert "leave out" in await world.refusal(ai(world, size=4))
    assert "leave out" in await world.refusal(ai(world, start="fresh"))
    assert "finished" in await world.refusal(ai(world, "1 5 9/2 4 ./. . ."))
    assert "twice" in await world.refusal(ai(world, "1 1 ./2 . ./. . ."))


async def test_an_analysis_is_stepped_into_played_from_and_posted(world):
    first = await world.slash(world.alice, "tactix analyse", board="2x3", rules="game-2")
    step = await world.click(world.alice, first, "Try a move")
    await tap_move(world, world.alice, step, rules_for("tactix:game-2:wins:ooo/ooo"), "a1")
    assert step.ephemeral and "**O**, to move, can force a win" in text(step)
    assert "**X**, to move" in text(first)

    board = await world.click(world.alice, step, "Play from here")
    assert "**Alice** (O) to move, against the computer (Hard)" in text(board)
    assert "Take 1 chip" in text(board)
    post = await world.click(world.alice, step, "Post as a problem")
    assert not post.ephemeral and "**O** to move and win. Take 1 chip" in text(post)


async def test_a_step_may_take_a_count_from_the_form_and_end_the_game(world):
    analysis = await world.slash(world.alice, "nim analyse", board="25")
    step = await world.click(world.alice, analysis, "Try a move")
    await tap_move(world, world.alice, step, rules_for("nim:classic:wins:25"), "a:25")
    assert "First has won" in text(step) and labels(step) == []


async def test_no_way_to_a_position_gives_away_a_rated_match(world):
    earlier = await world.slash(world.alice, "ntt analyse", board=". 1 ./. . ./4 . .")
    step = await world.click(world.alice, earlier, "Try a move")
    await world.play(await world.start(), "b1=1", "a3=4")
    assert "rated" in await world.refusal(ai(world, ". 1 ./. . ./4 . ."))
    for label in ("Play from here", "Post as a problem"):
        assert "rated" in await world.refusal(world.click(world.alice, earlier, label))
    assert "rated" in await world.refusal(world.click(world.alice, step, "c3", 3))
