"""Hints, undo, review and analysis, in each game."""

import re

import pytest

from bot.features.challenges.kinds import Retry
from bot.games.analysis import Value
from tests.simulated import field, labels, match_id, moves, picture, text

GAMES = ["ntt", "tactix", "nim"]
# In each, the first seat has the win after one move apiece, and then throws it away.
THROWN_AWAY = {
    "ntt": ({}, ["b1=1", "a1=2", "b2=9"]),
    "tactix": ({"board": "3x3"}, ["b2", "a1", "b1"]),
    "nim": ({}, ["a:1", "b:1", "c:7"]),
}


def best_play(world, match):
    return world.solvers.solver(match.rules).solve(match.position)


async def lost_by_a_mistake(world, game):
    options, opening = THROWN_AWAY[game]
    board = await world.start(game, **options)
    await world.play(board, *opening[:2])
    before = best_play(world, await world.stored(board))
    await world.play(board, opening[2])
    assert before.value is best_play(world, await world.stored(board)).value is Value.WIN
    return await world.play_out(board, level="hard"), before


@pytest.mark.parametrize("game", GAMES)
async def test_a_hint_is_private_best_and_marked(world, game):
    options, opening = THROWN_AWAY[game]
    board = await world.start(game, rated=False, **options)
    await world.play(board, *opening[:2])
    best = [f"Hint: {move}" for move in best_play(world, await world.stored(board)).best]
    for hint in (
        await world.click(world.alice, board, "Hint"),
        await world.slash(world.alice, f"{game} hint"),
    ):
        assert hint.ephemeral and hint.embeds[0].title in best
        assert hint.embeds[0].description and "You can force a win" in text(hint)
        assert (await picture(hint)).tobytes() != (await picture(board)).tobytes()
    assert "not your turn" in await world.refusal(world.click(world.bob, board, "Hint"))


async def test_a_hint_that_is_not_proved_says_so(world):
    board = await world.start("tactix", rated=False, board="6x6", rules="game-3", last="loses")
    assert "best guess" in text(await world.click(world.alice, board, "Hint"))


@pytest.mark.parametrize("game", GAMES)
async def test_a_rated_match_has_no_hint_and_no_undo(world, game):
    board = await world.start(game)
    assert not {"Hint", "Undo"} & set(labels(board))
    for command in ("hint", "undo"):
        assert "Rated matches" in await world.refusal(world.slash(world.alice, f"{game} {command}"))


@pytest.mark.parametrize("help_", ["Hint", "Undo"])
@pytest.mark.parametrize(("game", "side"), [("ntt", "odd"), ("tactix", "second"), ("nim", "first")])
async def test_a_win_with_help_is_not_counted(world, game, side, help_):
    board = await world.slash(world.alice, f"{game} ai", difficulty="easy", side=side)
    opening = moves(board)
    if help_ == "Undo":
        assert "no move to take back" in await world.refusal(
            world.click(world.alice, board, "Undo")
        )
        await world.play(board, str(best_play(world, await world.stored(board)).best[0]))
    await world.click(world.alice, board, help_)
    assert moves(board) == opening
    await world.play_out(board, level="hard")
    assert board.embeds[0].description.startswith("**Alice**") and "not counted" in text(board)
    table = await world.slash(world.alice, f"{game} leaderboard", view="computer")
    assert "Nobody is listed" in text(table)


@pytest.mark.parametrize("game", GAMES)
async def test_between_people_an_undo_needs_the_others_consent(world, game):
    options, opening = THROWN_AWAY[game]
    board = await world.start(game, rated=False, **options)
    await world.play(board, *opening)
    await world.click(world.alice, board, "Undo")
    assert "**Alice** asks to undo" in text(board)
    assert "wait for your opponent" in await world.refusal(
        world.click(world.alice, board, "Accept")
    )
    assert "not playing" in await world.refusal(world.click(world.carol, board, "Accept"))
    await world.click(world.bob, board, "Decline")
    assert moves(board) == opening and "asks" not in text(board)

    board = await world.slash(world.bob, f"{game} undo")
    await world.click(world.alice, board, "Accept")
    assert moves(board) == opening[:1] and "**Bob**" in board.embeds[0].description


@pytest.mark.parametrize("game", GAMES)
async def test_review_names_the_deciding_move_and_a_better_one(world, game):
    board, before = await lost_by_a_mistake(world, game)
    review = await world.click(world.alice, board, "Review")
    summary = text(review)
    assert review.ephemeral and "Move 3 decided the match" in summary
    assert f"played `{THROWN_AWAY[game][1][2]}`. That move turned a win into a loss" in summary
    assert any(f"Better was `{move}`" in summary for move in before.best)
    assert "Alice: accuracy **50%** (1 of 2)" in summary and "Bob: accuracy **100%**" in summary
    assert text(await world.slash(world.bob, f"{game} review")) == summary

    pictures = {(await picture(review)).tobytes()}
    for number in range(1, len(moves(board)) + 1):
        await world.click(world.alice, review, "Next")
        assert review.embeds[0].title.startswith(f"Move {number} of ")
        assert ("a mistake" in review.embeds[0].title) == (number == 3)
        pictures.add((await picture(review)).tobytes())
    assert len(pictures) == len(moves(board)) + 1
    await world.click(world.alice, review, "Summary", "Next mistake", "Previous")
    assert review.embeds[0].title.startswith("Move 2 of ")


@pytest.mark.parametrize("game", GAMES)
async def test_try_again_and_share(world, game):
    board, _ = await lost_by_a_mistake(world, game)
    review = await world.click(world.alice, board, "Review")
    replay = await world.click(world.alice, review, "Share")
    assert not replay.ephemeral and (await picture(replay)).n_frames > len(moves(board))

    again = await world.click(world.alice, review, "Try again from here")
    assert moves(again) == moves(board)[:2] and "the computer (Hard)" in text(again)
    assert "no move to take back" in await world.refusal(world.click(world.alice, again, "Undo"))
    await world.play_out(again, level="hard")
    match = await world.stored(again)
    assert (match.kind, match.rated, match.outcome.winner) == (Retry(), False, 0)
    table = await world.slash(world.alice, f"{game} leaderboard", view="computer")
    assert "Nobody is listed" in text(table)
    assert "Nobody made a mistake" in text(await world.click(world.alice, again, "Review"))


async def test_there_is_no_review_before_the_end(world):
    assert "no finished match" in await world.refusal(world.slash(world.alice, "ntt review"))
    board = await world.start()
    attempt = world.slash(world.alice, "ntt review", match=match_id(board))
    assert "not been played to its end" in await world.refusal(attempt)


async def test_review_does_not_blame_a_move_for_a_resignation(world):
    board = await world.start("nim")
    await world.play(board, "a:3", "b:1")
    await world.resign(world.alice, board)
    summary = text(await world.click(world.bob, board, "Review"))
    assert "Alice resigned" in summary and "decided the match" not in summary


async def test_a_match_without_moves_can_be_reviewed(world):
    board = await world.start("nim")
    await world.resign(world.alice, board)
    summary = text(await world.click(world.bob, board, "Review"))
    assert "Second was lost from the start" in summary and "could still have won, with `" in summary


@pytest.mark.parametrize(
    ("game", "options", "wins"),
    [
        ("ntt", {"board": ". . ./6 . ./7 . 3"}, "a1=2"),
        (
            "tactix",
            {"board": "oooo/..o./oo../o.oo", "rules": "classic", "last": "loses"},
            "a1-d1, b1-c1",
        ),
        ("nim", {"board": "3 5 7"}, "a:1, b:1, c:1"),
    ],
)
async def test_analysis_values_every_move(world, game, options, wins):
    analysis = await world.slash(world.alice, f"{game} analyse", **options)
    assert analysis.ephemeral and "can force a win" in text(analysis)
    assert field(analysis, f"Wins ({len(wins.split())})") == wins
    await picture(analysis)


async def test_analysis_of_a_finished_or_impossible_position(world):
    done = await world.slash(world.alice, "ntt analyse", board="1 5 9/2 4 ./. . .")
    assert "Odd has won" in text(done)
    attempt = world.slash(world.alice, "ntt analyse", board="1 1 ./. . ./. . .")
    assert "twice" in await world.refusal(attempt)


@pytest.mark.parametrize(
    ("game", "played", "images", "unrelated"),
    [
        (
            "ntt",
            "b1=1",
            [". . ./. . 1/. . .", ". 9 ./. . ./. . .", "2 1 ./. . ./. . ."],
            "1 . ./. . ./. . .",
        ),
        ("tactix", "a1-b1", ["ooo./ooo./oooo/oooo", "...../...oo/.oooo/.oooo/.oooo"], "3x3"),
        ("nim", "a:1", ["7 2 5", "0 5 7 2", "2 5 6"], "1 1 1"),
    ],
)
async def test_a_position_of_ones_own_rated_match_is_not_analysed(
    world, game, played, images, unrelated
):
    board = await world.start(game)
    await world.play(board, played)
    for image in images:
        attempt = world.slash(world.bob, f"{game} analyse", board=image)
        assert "rated match that you are playing" in await world.refusal(attempt)
    in_private = await world.bob.user.slash(f"{game} analyse", board=images[0])
    assert "rated match" in in_private.response.content
    assert (await world.slash(world.bob, f"{game} analyse", board=unrelated)).embeds
    assert (await world.slash(world.carol, f"{game} analyse", board=images[0])).embeds
    await world.play_out(board)
    assert (await world.slash(world.bob, f"{game} analyse", board=images[0])).embeds


async def test_the_board_says_where_hard_may_not_be_exact(world):
    for rules, owns_up in [("game-2", True), ("classic", False)]:
        options = {"board": "6x6", "rules": rules, "side": "first"}
        board = await world.slash(world.alice, "tactix ai", difficulty="hard", **options)
        assert ("may not be exact" in text(board)) == owns_up


async def test_a_seat_that_was_lost_is_named_with_its_weakest_move(world):
    board = await world.slash(world.alice, "nim ai", difficulty="hard", side="first", piles="5 5")
    await world.play(board, "a:5")
    review = await world.click(world.alice, board, "Review")
    assert "**First was lost from the start.**" in text(review)
    assert re.search(r"Move 1, `a:5`, gave up soonest. `[ab]:1` was tougher", text(review))
    await world.click(world.alice, review, "Next mistake")
    assert "was tougher" in text(review) and "Hint: " in review.attachments[0].description


async def test_try_again_keeps_the_players_own_side(world):
    board = await world.slash(world.alice, "ntt ai", difficulty="hard", side="even")
    await world.play_out(board)
    review = await world.click(world.alice, board, "Review")
    for page in range(len(moves(board)) + 1):
        again = await world.click(world.alice, review, "Try again from here")
        assert "**Alice** (Even) to move" in text(again)
        assert page == 0 or abs(len(moves(again)) - (page - 1)) <= 1
        if page < len(moves(board)):
            await world.click(world.alice, review, "Next")


async def test_a_replay_is_shared_once(world):
    review = await world.click(world.alice, await world.play_out(await world.start()), "Review")
    await world.click(world.alice, review, "Share")
    assert "just been shared" in await world.refusal(world.click(world.alice, review, "Share"))


async def test_history_marks_what_was_not_counted(world):
    for helped in (False, True):
        board = await world.slash(world.alice, "ntt ai", difficulty="easy")
        if helped:
            await world.click(world.alice, board, "Hint")
        await world.play_out(board, level="hard")
    lines = text(await world.slash(world.alice, "ntt history")).splitlines()
    assert ["not counted" in line for line in lines if " moves" in line] == [True, False]
