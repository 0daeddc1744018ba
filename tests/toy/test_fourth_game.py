"""A game that is only registered gets every feature."""

import json
import re

from click.testing import CliRunner

from bot.cli import main
from tests.simulated import enabled, match_id, moves, open_world, picture, text, tournaments
from tests.simulated.learner import right_move


def best(match):
    return len(match.position.digits) % 4 or 1


async def play_out(world, board):
    while not (match := await world.stored(board)).outcome:
        await world.click(world.people[match.players[match.turn].id], board, best(match))
    return match


async def a_rated_match(world):
    alice, bob = world.alice, world.bob
    board = await world.start("toy", digits="1234567")
    assert "The row is [1234567]" in board.attachments[0].description and await picture(board)
    await world.click(alice, board, 3)
    offered = await bob.autocomplete(world.channel, "toy move", "bite", "")
    assert [choice["value"] for choice in offered] == [1, 2, 3]
    board = await world.slash(bob, "toy move", bite=2)
    await world.click(alice, board, 2)
    assert moves(board) == ["3", "2", "2"] and "Alice" in text(board)
    assert (await world.stored(board)).outcome.winner == 0
    assert "Nibble" in text(await world.click(bob, board, "Review"))

    board = await world.start("toy")
    match = await play_out(world, board)
    assert "As the mouse" in text(await world.slash(alice, "toy stats"))
    ranked = text(await world.slash(bob, "toy leaderboard"))
    assert re.search(r"Alice\D+15\d\d.*Bob\D+14\d\d", ranked, re.S), ranked
    assert f"#{match.id}" in text(await world.slash(bob, "toy history"))
    assert "Nibble" in text(await world.slash(alice, "ntt-admin report", player=bob))


async def the_exports(world):
    matches, standings = (await world.slash(world.alice, "ntt-admin export")).attachments
    first = (await matches.read()).splitlines()[0]
    assert json.loads(first)["variant"] == "toy:1234567" and b"toy," in await standings.read()
    page = await world.slash(world.bob, "ntt privacy")
    assert (
        b"toy:1234567" in await (await world.click(world.bob, page, "Export")).attachments[0].read()
    )


async def the_computer_and_the_coach(world):
    carol = world.carol
    board = await world.slash(carol, "toy ai", difficulty="hard", side="first", digits="123456")
    hint = text(await world.click(carol, board, "Hint"))
    assert "Count the digits in fours." in hint and "can always make four" in hint
    await world.click(carol, board, 1)
    assert moves(board) == ["1", "1"]
    assert (await play_out(world, board)).outcome.winner == 1
    assert "can always make four" in text(
        await world.slash(carol, "toy review", match=match_id(board))
    )

    analysis = await world.slash(carol, "toy analyse", board="98765")
    assert "Wins: 1." in analysis.attachments[0].description
    after = await world.click(carol, await world.click(carol, analysis, "Try a move"), 1)
    assert "Rat to move" in after.attachments[0].description
    assert "Every move loses" in after.attachments[0].description


async def puzzles_and_problems(world):
    bob = world.bob
    for options in ({}, {"difficulty": "easy"}):
        match = await play_out(world, await world.slash(bob, "toy puzzle", **options))
        assert match.players[match.outcome.winner].id == bob.id
    post = await world.slash(world.alice, "toy problem", board="2718281")
    match = await play_out(world, await world.click(bob, post, "Solve"))
    assert (match.moves[0], match.outcome.winner) == ("3", 0)
    assert "Bob" in text(await world.click(world.alice, post, "Results"))


async def the_help_and_the_lesson(world):
    alice = world.alice
    assert "/toy help" in text(await world.slash(alice, "nim help"))
    page = await world.slash(alice, "toy help")
    assert "Nobody has played it before." in text(page) and await picture(page)
    page = await world.click(alice, page, "Learn to win")
    while "Hint" in enabled(page):
        await world.click(alice, page, right_move(world, page), "Next")
    assert "Now try it out with `/toy ai`" in text(page)


async def a_crowd(world):
    options = {"difficulty": "hard", "vote": "1 minute", "side": "first", "digits": "55555"}
    board = await world.slash(world.bob, "toy crowd", **options)
    while not (match := await world.stored(board)).outcome:
        keypad = await world.click(world.carol, board, "Vote")
        await world.click(world.carol, keypad, best(match))
        await world.wait(seconds=61)
        assert len((await world.stored(board)).moves) > len(match.moves)
    assert match.outcome.winner == 0


async def a_tournament(world):
    card = await tournaments.with_players(world, 2, game="toy", format="knockout", legs=1)
    await world.click(world.alice, card, "Start")
    await world.wait(seconds=5)
    (board,) = await tournaments.boards(world)
    match = await play_out(world, board)
    await world.wait(seconds=5)
    assert match.fresh and match.outcome.winner == 0
    champion = match.players[0].name
    assert re.search(f"(🥇|🏆).*{champion}", "\n".join(map(text, world.history())))


async def the_daily_post(world):
    await world.slash(world.alice, "ntt-admin settings", post_puzzles=True)
    await world.wait(seconds=5)
    post = world.history()[-1]
    assert "The row is" in post.attachments[0].description
    assert (await world.stored(await world.click(world.alice, post, "Play Nibble"))).game == "toy"


async def text_and_prose(world):
    carol = world.carol
    for boards, shown in (("text", "[2468]"), ("prose", "Rat bit off 1")):
        await world.slash(carol, "preferences set", boards=boards)
        board = await world.slash(carol, "toy ai", difficulty="hard", side="first", digits="112468")
        await world.click(carol, board, 1)
        assert shown in text(board)
        await play_out(world, board)


async def test_it_plays_through_every_feature(migrated_sqlite, solvers, no_logged_errors):
    """In one world, since the commands that other tests share were built without it."""
    async with open_world(migrated_sqlite, solvers) as world:
        world.users_text.append("toy")
        await a_rated_match(world)
        await the_exports(world)
        await the_computer_and_the_coach(world)
        await puzzles_and_problems(world)
        await the_help_and_the_lesson(world)
        await a_crowd(world)
        await text_and_prose(world)
        await a_tournament(world)
        await the_daily_post(world)


def test_it_is_played_in_the_terminal():
    arguments = ["play", "toy", "--level", "hard", "--position", "123456"]
    result = CliRunner().invoke(main, arguments, "1\n3\nno\n", catch_exceptions=False)
    assert "[3456]" in result.output and "The computer wins." in result.output


def test_a_position_and_an_exported_match_are_solved():
    lines = '{"game": "toy", "board": "123456"}\n{"variant": "toy:123456", "moves": ["2"]}\n'
    result = CliRunner().invoke(main, ["solve", "--jsonl"], lines, catch_exceptions=False)
    assert [json.loads(line)["value"] for line in result.output.splitlines()] == ["win", "loss"]
