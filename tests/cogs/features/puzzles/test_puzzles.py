import pytest

from bot.games.analysis import Value
from tests.simulated import internals, labels, match_id, moves, picture, text

GAMES = ["ntt", "tactix", "nim"]


def scores(world, match):
    return world.solvers.solver(match.rules).score(match.position)


def a_winner(world):
    """Any move that keeps the win, and so not always the quickest."""
    return lambda match: world.rng.choice(
        [m for m, v in scores(world, match).items() if v is Value.WIN]
    )


async def solve(world, puzzle):
    return await world.play_out(puzzle, typed=True, choose=a_winner(world))


@pytest.mark.parametrize("game", GAMES)
async def test_the_days_puzzle_is_private_shared_by_all_and_played_out(world, game):
    puzzle, bobs = [await world.slash(who, f"{game} puzzle") for who in (world.alice, world.bob)]
    assert puzzle.ephemeral and "Puzzle of 5 Jan 2026" in text(puzzle)
    assert "you have 2 wrong tries left" in text(puzzle)
    assert (await picture(puzzle)).tobytes() == (await picture(bobs)).tobytes()

    match = await world.stored(puzzle)
    wrong = next(move for move, value in scores(world, match).items() if value is not Value.WIN)
    assert "lets the win slip" in await world.refusal(world.type_move(puzzle, str(wrong)))
    assert (await world.stored(puzzle)).moves == match.moves

    await world.play_out(puzzle, choose=a_winner(world))
    assert "**Solved**, with 1 wrong try! Your streak is 1 day." in text(puzzle)
    assert world.history() == []

    shared = await world.click(world.alice, puzzle, "Share")
    assert not shared.ephemeral and "🟥🟩🟩" in shared.content and not shared.attachments
    assert not any(move in shared.content for move in moves(puzzle))
    assert "Solved" in text(await world.slash(world.alice, f"{game} puzzle"))
    table = await world.slash(world.bob, f"{game} leaderboard", view="puzzles")
    assert "**Alice** 🥇\n**1** solved · 0 at the first try" in text(table)
    await world.click(world.bob, table, "All time")
    assert "**Alice** 🥇\n**1** solved · streak 1, best 1" in text(table)


async def test_a_streak_grows_daily_and_breaks_after_a_missed_day(world):
    for gap, streak in [(0, "1 day"), (1, "2 days"), (1, "3 days"), (2, "1 day")]:
        world.clock.advance(days=gap)
        solved = await solve(world, await world.slash(world.alice, "nim puzzle"))
        assert f"Your streak is {streak}." in text(solved)
    world.clock.advance(days=2)
    assert "**4** solved\nstreak 0, best 3" in text(await world.slash(world.alice, "nim stats"))


async def test_a_puzzle_is_resumed_and_seen_by_nobody_else(world):
    puzzle = await world.slash(world.alice, "ntt puzzle")
    await world.play(puzzle, str(a_winner(world)(await world.stored(puzzle))))
    await world.restart(minutes=1)
    again = await world.slash(world.alice, "ntt puzzle")
    assert (match_id(again), moves(again)) == (match_id(puzzle), moves(puzzle))
    for command in ("board", "review"):
        attempt = world.slash(world.bob, f"ntt {command}", match=match_id(puzzle))
        assert "no such match" in await world.refusal(attempt)


async def test_a_hint_or_giving_up_earns_no_streak(world):
    puzzle = await world.slash(world.alice, "nim puzzle")
    question = await world.click(world.alice, puzzle, "Hint")
    assert "will not add to your streak" in text(question)
    assert not (await world.stored(puzzle)).assisted
    assert "Hint: " in text(await world.click(world.alice, question, "Show the hint"))
    assert "does not add to your streak" in text(await solve(world, puzzle))
    question = await world.click(world.bob, await world.slash(world.bob, "nim puzzle"), "Resign")
    given_up = await world.click(world.bob, question, "Resign")
    assert "Not solved" in text(given_up)
    first = world.solvers.solver((match := await world.stored(given_up)).rules).solve(
        match.position
    )
    review = text(await world.click(world.bob, given_up, "Review"))
    assert any(f"`{move}`" in review for move in first.best)
    assert "Nobody is listed" in text(
        await world.slash(world.bob, "nim leaderboard", view="puzzles")
    )


@pytest.mark.parametrize("game", GAMES)
async def test_practice_has_three_difficulties_and_counts_for_nothing(world, game):
    for difficulty in ("easy", "medium", "hard"):
        puzzle = await world.slash(world.alice, f"{game} puzzle", difficulty=difficulty)
        assert "Practice puzzle" in text(puzzle)
        assert 1 <= list(scores(world, await world.stored(puzzle)).values()).count(Value.WIN) <= 2
    solved = await solve(world, puzzle)
    assert "Solved" in text(solved) and "streak" not in text(solved)
    assert "Practice puzzle" in text(await world.click(world.alice, solved, "Practise"))
    assert "no results here" in text(await world.slash(world.alice, f"{game} stats"))


async def test_there_are_puzzles_on_4x4(world):
    puzzle = await world.slash(world.alice, "ntt puzzle", difficulty="easy", size=4)
    assert "4×4" in text(puzzle) and "Solved" in text(await world.play_out(puzzle, level="hard"))


async def test_the_days_puzzles_are_posted_once_even_across_restarts(world):
    corner = world.guild.create_text_channel("puzzles")
    await world.slash(world.alice, "ntt-admin settings", puzzle_channel=corner)
    await world.wait(seconds=5)
    await world.restart(minutes=1)
    await world.wait(hours=1)
    (post,) = world.history(corner)
    assert (len(post.embeds), len(post.attachments), len(labels(post))) == (2, 1, len(GAMES))
    puzzle = await world.click(world.bob, post, "Play TacTix")
    assert puzzle.ephemeral and "Puzzle of 5 Jan 2026" in text(puzzle)

    await world.wait(days=1)
    assert "6 Jan 2026" in world.history(corner)[1].content
    await world.slash(world.alice, "ntt-admin settings", post_puzzles=False)
    await world.wait(days=1)
    assert len(world.history(corner)) == 2


async def test_a_channel_that_the_bot_cannot_post_in_is_refused(world):
    silent = world.restricted_channel(send_messages=False)
    attempt = world.slash(world.alice, "ntt-admin settings", puzzle_channel=silent)
    assert "cannot post in that channel" in await world.refusal(attempt)


async def test_a_wrong_try_is_refuted_and_lets_go_of_its_first_chip(world):
    puzzle = await world.slash(world.alice, "tactix puzzle", difficulty="easy")
    match = await world.stored(puzzle)
    wrong = next(move for move, value in scores(world, match).items() if value is not Value.WIN)
    said = await world.refusal(world.click(world.alice, puzzle, *wrong))
    answer = match.rules.read_move(said.split("`")[1])
    after = match.rules.play(match.position, wrong)
    assert world.solvers.solver(match.rules).score(after)[answer] is Value.WIN
    assert "Back" not in labels(puzzle)
    assert "with 1 wrong try" in text(await world.play_out(puzzle, level="hard"))


@pytest.mark.parametrize("game", GAMES)
async def test_review_steps_through_the_solution_of_a_puzzle_given_up(world, game):
    puzzle = await world.slash(world.bob, f"{game} puzzle", difficulty="easy")
    given_up = await world.resign(world.bob, puzzle)
    match, review = await world.stored(given_up), await world.click(world.bob, given_up, "Review")
    position = match.position
    while not (result := match.rules.result(position)):
        await world.click(world.bob, review, "Next")
        assert review.embeds[0].title.startswith("The solution")
        position = match.rules.play(position, match.rules.read_move(text(review).split("`")[1]))
    assert result.winner is match.host


async def test_an_undo_in_a_puzzle_is_no_hint(world):
    puzzle = await world.slash(world.alice, "nim puzzle")
    await world.play(puzzle, str(a_winner(world)(await world.stored(puzzle))))
    solved = await solve(world, await world.slash(world.alice, "nim undo"))
    assert "Your streak is 1 day" in text(solved)


async def test_practise_keeps_the_level_and_the_size(world):
    puzzle = await world.slash(world.alice, "ntt puzzle", difficulty="easy", size=4)
    await world.play_out(puzzle, level="hard")
    again = await world.stored(await world.click(world.alice, puzzle, "Practise"))
    assert (again.variant, again.kind.level) == ("ntt:4", "easy")


async def test_an_old_post_opens_its_own_puzzle_which_earns_no_streak(world):
    await world.slash(world.alice, "ntt-admin settings", post_puzzles=True)
    await world.wait(seconds=5)
    (post,) = world.history()
    world.clock.advance(days=3)
    undated = await internals.tap_any_id(world.alice, post, "n1|puzzle|0|0|0|nim daily")
    assert "Puzzle of 8 Jan 2026" in text(undated.response)
    puzzle = await world.click(world.bob, post, "Play Nim")
    assert "Puzzle of 5 Jan 2026" in text(puzzle) and "does not add" in text(puzzle)
    assert "streak is" not in text(await world.play_out(puzzle, level="hard"))
    table = await world.slash(world.bob, "nim leaderboard", view="puzzles")
    assert "Nobody is listed" in text(table)


async def test_a_result_is_shared_once(world):
    puzzle = await world.play_out(await world.slash(world.alice, "ntt puzzle"), level="hard")
    for _ in range(10):
        await world.click(world.alice, puzzle, "Share")
    assert len(world.history()) == 1


async def test_a_puzzle_finished_after_the_next_one_joins_the_streak(world):
    await world.play_out(await world.slash(world.alice, "ntt puzzle"), level="hard")
    world.clock.advance(days=1)
    unfinished = await world.slash(world.alice, "ntt puzzle")
    world.clock.advance(days=1)
    await world.play_out(await world.slash(world.alice, "ntt puzzle"), level="hard")
    assert "streak is 3 days" in text(await world.play_out(unfinished, level="hard"))
