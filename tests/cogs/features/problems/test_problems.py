import json
from datetime import timedelta

import pytest

from bot.engine.nim.solver import NimSolver
from bot.features.problems import store as problems
from bot.features.problems.service import NoSuchProblem, ProblemService
from bot.features.servers import store as guilds
from bot.games.analysis import Solution, Value
from cogs.delivery import pacer
from tests.simulated.messages import field, labels, match_id, moves, picture, text

DRAWN = ". . 6/. 9 8/5 4 7"


@pytest.fixture(autouse=True)
def no_pause_between_edits(monkeypatch):
    monkeypatch.setattr(pacer, "GATHERED_FOR", timedelta())


async def posted(world, game="nim", board="2 3", **options):
    world.users_text.append(options.get("note", ""))
    return await world.slash(world.alice, f"{game} problem", board=board, **options)


def counts(post):
    return field(post, "Attempts"), field(post, "Solvers")


async def attempt(world, member, post, *played):
    board = await world.click(member, post, "Solve")
    await world.play(board, *played)
    return board


async def solve(world, member, post):
    return await world.play_out(await world.click(member, post, "Solve"), level="hard")


async def test_a_problem_is_solved_in_private_and_counted_on_its_post(world):
    post = await posted(world, note="Due on Friday")
    assert not post.ephemeral and labels(post) == ["Solve", "Results"]
    assert "> Due on Friday\n\n**First** to move and win." in text(post)
    assert counts(post) == ("0", "0")

    board = await attempt(world, world.bob, post, "b:3")
    assert board.ephemeral and "Not solved this time" in text(board)
    assert counts(post) == ("1", "0")
    again = await world.play_out(await world.click(world.bob, board, "Try again"), level="hard")
    assert again.ephemeral and "**Solved!**" in text(again)
    assert counts(post) == ("2", "1")
    assert await picture(post) and len(world.history()) == 1
    assert "Bob" not in text(await world.slash(world.bob, "nim leaderboard", view="computer"))


async def test_only_the_author_sees_who_solved_it_in_how_many_tries_and_with_help(world):
    post, dan = await posted(world), world.add_member("Dan")
    await attempt(world, dan, post, "b:3")
    await attempt(world, world.bob, post, "b:3")
    await solve(world, world.bob, post)
    await attempt(world, world.bob, post, "b:3")
    await world.click(world.carol, await attempt(world, world.carol, post), "Hint")
    await solve(world, world.carol, post)

    results = await world.click(world.alice, post, "Results")
    assert results.ephemeral and results.embeds[0].description.splitlines() == [
        "✅ Bob · solved · 2 tries",
        "✅ Carol · solved · 1 try · with help",
        "⬜ Dan · not solved · 1 try",
    ]
    own = await world.click(dan, post, "Results")
    assert own.ephemeral and "Dan · not solved" in text(own) and "Bob" not in text(own)


@pytest.mark.parametrize("aid", ["review", "analyse", "undo"])
async def test_every_aid_before_the_solution_is_marked_as_help(world, aid):
    post = await posted(world, board="4 7")
    board = await attempt(world, world.bob, post)
    if aid == "review":
        await world.play(board, "b:7")
        await world.click(world.bob, await world.click(world.bob, board, "Review"), "Show it")
    elif aid == "analyse":
        question = await world.slash(world.bob, "nim analyse", board="7 4")
        await world.click(world.bob, question, "Show it")
    else:
        await world.play(board, "a:1")
        await world.click(world.bob, board, "Undo")
    await solve(world, world.bob, post)
    assert "with help" in text(await world.click(world.alice, post, "Results"))


async def test_a_review_after_the_solution_is_no_help(world):
    post = await posted(world)
    failed = await attempt(world, world.bob, post, "b:3")
    for board in (await solve(world, world.bob, post), failed):
        await world.click(world.bob, board, "Review")
    assert "with help" not in text(await world.click(world.alice, post, "Results"))


async def test_solve_goes_on_with_an_attempt_even_after_a_restart(world):
    post = await posted(world, board="4 7")
    board = await attempt(world, world.bob, post, "b:3")
    await world.restart(hours=1)
    again = await world.click(world.bob, post, "Solve")
    assert (match_id(again), moves(again)) == (match_id(board), moves(board))
    await world.play_out(again, level="hard", typed=True)
    assert counts(post) == ("1", "1")


async def test_in_a_drawn_problem_holding_the_draw_solves_it(world):
    post = await posted(world, "ntt", DRAWN)
    assert "to move and hold the draw" in text(post)
    board = await solve(world, world.bob, post)
    assert (await world.stored(board)).outcome.winner is None and "Solved" in text(board)
    given_up = await attempt(world, world.carol, post)
    await world.resign(world.carol, given_up)
    assert counts(post) == ("2", "1")


@pytest.mark.parametrize(
    ("game", "board", "options", "cause"),
    [
        ("nim", "3 3", {}, "loses against best play"),
        ("nim", "13", {"rules": "game-3", "limit": 12}, "loses against best play"),
        ("nim", "3 4", {"rules": "dice", "limit": 2}, "With dice"),
        ("ntt", "1 5 9/2 4 ./. . .", {}, "finished"),
    ],
)
async def test_only_a_win_or_a_draw_is_posted(world, game, board, options, cause):
    assert cause in await world.refusal(posted(world, game, board, **options))
    assert world.history() == []


async def test_a_position_that_is_not_proved_is_not_posted(world, monkeypatch):
    monkeypatch.setattr(NimSolver, "solve", lambda *_: Solution(Value.UNKNOWN, ()))
    assert "could not prove" in await world.refusal(posted(world))


async def test_a_typed_limit_holds_in_the_attempt_and_its_review(world):
    post = await posted(world, board="16", rules="game-3", limit=3)
    board = await attempt(world, world.bob, post)
    assert labels(board)[:4] == ["1", "2", "3", "Hint"]
    await world.play_out(board, level="hard")
    assert moves(board)[0] == "a:3" and "Solved" in text(board)
    assert "lost from the start" in text(await world.click(world.bob, board, "Review"))


async def test_a_position_typed_as_moves_is_for_the_side_to_move(world):
    post = await posted(world, "tactix", "2x2: a1")
    assert "**O** to move and win" in text(post)
    board = await attempt(world, world.bob, post)
    assert "You are **O**" in text(board) and moves(board) == ["a1"]


async def test_the_note_stays_text_and_pings_nobody(world):
    note = f"@everyone <@{world.bob.id}> **now**\n# [here](https://example.com/a)"
    (quoted, *_) = (await posted(world, note=note)).embeds[0].description.splitlines()
    assert quoted.startswith("> @\u200beveryone \\<@\u200b")
    assert "\\*\\*now\\*\\* \\# \\[here\\]" in quoted and "://" not in quoted
    assert world.pings() == []


async def test_a_rated_position_can_be_neither_posted_nor_attempted_by_its_player(world):
    post = await world.slash(world.carol, "nim problem", board="3 5 7")
    await world.start("nim")
    assert "rated" in await world.refusal(posted(world, board="3 5 7"))
    assert "rated" in await world.refusal(world.click(world.bob, post, "Solve"))


async def test_a_long_list_of_results_has_pages(world):
    post = await posted(world, board="2")
    for number in range(27):
        await world.click(world.add_member(f"Pupil {number}"), post, "Solve")
    results = await world.click(world.alice, post, "Results")
    assert text(results).count("Pupil") == 25
    assert text(await world.click(world.alice, results, "Next")).count("Pupil") == 2


async def test_problems_and_attempts_are_exported_and_erased(world):
    async def exported_and_erased(member):
        privacy = await world.slash(member, "ntt privacy")
        (file,) = (await world.click(member, privacy, "Export")).attachments
        await world.click(member, privacy, "Erase", "Erase everything")
        return json.loads(await file.read())

    post = await posted(world, note="Due on Friday")
    await solve(world, world.bob, post)
    under_way = await attempt(world, world.carol, post)
    (tried,) = (await exported_and_erased(world.bob))["matches"]
    assert (tried["kind"], tried["problem"]) == ("problem", 1)
    assert "Bob" not in text(await world.click(world.alice, post, "Results"))
    assert counts(post) == ("1", "0")

    (problem,) = (await exported_and_erased(world.alice))["problems"]
    assert problem["note"] == "Due on Friday"
    assert post.id not in [message.id for message in world.history()]
    with pytest.raises(NoSuchProblem):
        await world.services[ProblemService].load(1)
    assert "Solved" in text(await world.play_out(under_way, level="hard"))


async def test_problems_and_attempts_are_purged_with_their_server(world):
    await solve(world, world.bob, await posted(world))
    database = world.services.database
    await database.write(lambda session: guilds.purge(session, world.guild.id, 100))
    assert await database.read(lambda session: problems.load(session, 1)) is None
    assert (await world.services[ProblemService].tally(1)).attempts == 0
