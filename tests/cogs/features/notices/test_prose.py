import re
from random import Random

import pytest

from bot.features.people import store as preferences
from tests.simulated import labels, picture, text
from tests.simulated.crowd import start_crowd

GAMES = [
    ("ntt", {}),
    ("tactix", {}),
    ("tactix", {"rules": "dice"}),
    ("nim", {}),
]


async def choose(world, member, boards="prose"):
    return await world.slash(member, "preferences set", boards=boards)


def heard(world, member):
    return [message.content for message in world.history(viewer=member)]


def taps_from(content, rng):
    """A legal move, from the words alone."""
    if cells := re.findall(r"(\w\d) empty", content):
        side = re.search(r"(Odd|Even) to move", content)[1]
        hand = re.findall(r"\d+", re.search(rf"{side} (?:has|holds)[^.]*", content)[0])
        return rng.choice(cells), rng.choice(hand)
    if chips := re.search(r"Chips left: ([^.]*)", content):
        chip = rng.choice(chips[1].split(", "))
        return chip, f"{chip}, selected"
    return rng.choice(re.findall(r"Pile \w has [1-9]\d* chips?", content)), "Take 1"


@pytest.mark.parametrize("game, options", GAMES)
@pytest.mark.parametrize("opponent", ["Bob", "Computer"])
async def test_a_game_is_played_to_the_end_from_the_prose_alone(world, game, options, opponent):
    alice, rng = world.alice, Random(2)
    await choose(world, alice)
    mover = "Bob" if opponent == "Bob" else "(Even|O|Second)"
    if opponent == "Bob":
        board = await world.start(game, **options)
    else:
        side = "odd" if game == "ntt" else "first"
        board = await world.slash(alice, f"{game} ai", difficulty="easy", side=side, **options)
    while "to move" in (latest := heard(world, alice)[-1]):
        before = len(heard(world, alice))
        await world.click(alice, board, *taps_from(latest, rng))
        if opponent == "Bob" and "Resign" in labels(board):
            assert await picture(board)
            await world.click(world.bob, board, *taps_from(board.content, rng))
        (news,) = heard(world, alice)[before:]
        assert re.match(rf"{mover} (put|took) ", news) or "to move" not in news
    assert (await world.stored(board)).outcome and re.search("wins|won|[Dd]raw", latest)
    assert len(world.history()) == 1 and alice.id not in world.pings()


async def test_buttons_say_what_they_are(world):
    await choose(world, world.bob)
    board = await world.start()
    await world.play(board, "b1=5")
    await world.click(world.bob, board, "a1")
    assert {"b1: 5", "a1, selected", "2"} <= set(labels(board))
    assert "Odd put 5 on b1." in board.content


async def test_without_a_token_one_message_stands_in_the_channel(world):
    await choose(world, world.bob)
    board = await world.start(clock="1 day")
    await world.restart(seconds=1)
    await world.play(board, "b1=5", "a1=2")
    await world.wait(minutes=20)
    await world.play(board, "c3=1")
    (news,) = [words for words in heard(world, world.carol) if words.startswith("Alice put")]
    assert news.startswith("Alice put 1 on c3.") and "b1 is 5" in news


@pytest.mark.parametrize("ending", ["resigned", "time"])
async def test_an_ending_without_a_move_is_told(world, ending):
    await choose(world, world.alice)
    board = await world.start()
    await world.play(board, "b1=5", "a1=2", "c3=1")
    before = len(heard(world, world.alice))
    if ending == "resigned":
        question = await world.click(world.bob, board, "Resign")
        await world.click(world.bob, question, labels(question)[0])
    else:
        await world.wait(days=4)
        await world.wait(seconds=5)  # The board and the notices have had the channel's share.
    told = [words for words in heard(world, world.alice)[before:] if "c3 is 1" in words]
    assert len(told) == 1 and ending in told[0]


@pytest.mark.parametrize("command", ["ntt puzzle", "nim learn", "tactix help"])
async def test_private_screens_are_all_content(world, command):
    await choose(world, world.alice)
    shown = await world.slash(world.alice, command)
    assert len(shown.content) > 80 and not shown.attachments and "```" not in shown.content


async def test_a_hint_and_a_review_give_the_position(world):
    await choose(world, world.alice)
    board = await world.slash(world.alice, "ntt ai", difficulty="easy", side="odd")
    hint = await world.click(world.alice, board, "Hint")
    assert "Hint: " in hint.content and "a1 empty" in hint.content and not hint.embeds
    await world.play_out(board)
    assert "accuracy" in (await world.click(world.alice, board, "Review")).content


async def test_the_largest_board_fits_in_the_content(world):
    await choose(world, world.alice)
    board = await world.slash(
        world.alice, "tactix ai", difficulty="easy", side="first", board="6x6"
    )
    assert "f6" in board.content and not board.embeds


async def test_text_holds_against_the_computer_but_not_against_a_person(world):
    assert "Boards: **text**" in (await choose(world, world.alice, "text")).embeds[0].description
    alone = await world.slash(world.alice, "ntt ai", difficulty="easy", side="odd")
    assert not alone.attachments and "```" in alone.embeds[0].description
    assert await picture(await world.start("nim"))


async def test_a_second_leg_arrives_in_prose(world):
    await choose(world, world.bob)
    board = await world.start(legs=2)
    await world.resign(world.alice, board)
    news = heard(world, world.bob)[-2:]
    assert any("resigned" in words for words in news)
    assert any("Match 2 of 2" in words and "a1 empty" in words for words in news)


async def test_only_the_listeners_own_keypad_in_a_crowd_is_prose(world):
    await choose(world, world.bob)
    board = await start_crowd(world)
    keypad = await world.click(world.bob, board, "Vote")
    assert "Pile a has" in keypad.content and "Take 1" in labels(keypad)
    assert "1" in labels(await world.click(world.carol, board, "Vote"))


async def test_a_tap_does_not_ask_for_the_opponents_choice(world, monkeypatch):
    await choose(world, world.bob)
    board, asked, load = await world.start(), [], preferences.load
    await world.play(board, "b1=5", "a1=2")
    world.clock.advance(seconds=90)
    monkeypatch.setattr(preferences, "load", lambda s, user: asked.append(user) or load(s, user))
    await world.play(board, "c3=1")
    assert "c3 is 1" in board.content and asked == [world.alice.id]


@pytest.mark.parametrize(
    "game, options, position, verdict",
    [
        ("ntt", {"board": ". . 6/. 9 8/5 4 7"}, "b1 empty, c1 is 6.", "b1=1, b1=3"),
        ("tactix", {"board": "2x3", "rules": "game-2"}, "c1, a2, b2, c2.", "a1-a2, b1-b2, c1-c2"),
        ("tactix", {"board": "2x2", "rules": "dice"}, "Chips left: a1, b1, a2, b2.", "22.2%"),
        ("nim", {"board": "2 3"}, "Pile b has 3 chips.", "Wins: b:1."),
    ],
)
async def test_an_analysis_gives_the_position_and_the_verdict(
    world, game, options, position, verdict
):
    await choose(world, world.alice)
    shown = await world.slash(world.alice, f"{game} analyse", **options)
    assert position in shown.content and verdict in shown.content
    assert not shown.embeds and not shown.attachments


async def test_an_analysis_is_stepped_into_by_the_buttons_words(world):
    await choose(world, world.alice)
    analysis = await world.slash(world.alice, "nim analyse", board="2 3")
    step = await world.click(world.alice, analysis, "Try a move")
    await world.click(world.alice, step, "Pile b has 3 chips", "Take 1")
    assert "Pile b has 2 chips. Second to move." in step.content and not step.embeds
    assert "Every move loses." in step.content


async def test_a_listeners_problem_keeps_its_picture_for_the_others(world):
    await choose(world, world.alice)
    post = await world.slash(world.alice, "nim problem", board="2 3")
    assert "Pile a has 2 chips. Pile b has 3 chips." in post.content and await picture(post)
    untried = text(post)
    assert await picture(await world.click(world.bob, post, "Solve"))
    await world.wait(seconds=10)
    assert text(post) != untried and "Pile a has 2 chips." in post.content and await picture(post)
    results = await world.click(world.alice, post, "Results")
    assert "Bob · not solved · 1 try" in results.content and not results.embeds


async def test_a_problem_is_solved_by_ear_and_nobody_else_hears_it(world):
    await choose(world, world.bob)
    post = await world.slash(world.alice, "nim problem", board="1 2")
    attempt = await world.click(world.bob, post, "Solve")
    assert "Pile a has 1 chip. Pile b has 2 chips." in attempt.content and not attempt.embeds
    await world.click(world.bob, attempt, "Pile b has 2 chips", "Take 1")
    news = heard(world, world.bob)[-1]
    assert news.startswith("Second took 1 chip from pile ")
    await world.click(world.bob, attempt, *taps_from(news, Random(0)))
    assert "Solved!" in heard(world, world.bob)[-1]
    assert len(world.history()) == 1


async def test_the_opponents_request_to_undo_is_told_and_then_their_new_move(world):
    await choose(world, world.alice)
    board = await world.start(rated=False)
    await world.play(board, "b1=5", "a1=2")
    before = len(heard(world, world.alice))
    await world.click(world.bob, board, "Undo")
    await world.click(world.alice, board, "Accept")
    await world.play(board, "c3=4")
    request, move = heard(world, world.alice)[before:]
    assert "**Bob** asks to undo their last move." in request and "a1 is 2" in request
    assert move.startswith("Bob put 4 on c3.") and "a1 empty" in move


async def test_a_listener_hears_the_position_that_their_undo_brings_back(world):
    await choose(world, world.alice)
    board = await world.start(rated=False)
    await world.play(board, "b1=5", "a1=2", "c3=1")
    before = len(heard(world, world.alice))
    await world.click(world.alice, board, "Undo")
    await world.click(world.bob, board, "Accept")
    (news,) = heard(world, world.alice)[before:]
    assert "c3 empty" in news and "Odd to move" in news and not news.startswith("Bob put")


async def test_a_listener_hears_that_the_opponent_moves_on_without_their_undo(world):
    await choose(world, world.alice)
    board = await world.start(rated=False)
    await world.play(board, "b1=5", "a1=2", "c3=1")
    before = len(heard(world, world.alice))
    await world.click(world.alice, board, "Undo")
    await world.click(world.bob, board, "Decline")
    (news,) = heard(world, world.alice)[before:]
    assert "c3 is 1" in news and "Even to move" in news


async def test_pictures_hold_on_a_server_of_text_boards_but_not_against_a_person(world):
    await world.slash(world.alice, "ntt-admin settings", boards="text")
    await choose(world, world.alice, "picture")
    alone = await world.slash(world.alice, "ntt ai", difficulty="easy", side="odd")
    await world.play(alone, "b1=5")
    assert await picture(alone)
    assert await picture(await world.slash(world.alice, "nim analyse", board="2 3"))
    others = await world.slash(world.bob, "nim analyse", board="2 3")
    for shown in (others, await world.start("nim")):
        assert not shown.attachments and "```" in shown.embeds[0].description


async def test_pictures_give_way_to_a_channel_that_forbids_files(world):
    await choose(world, world.alice, "picture")
    channel = world.restricted_channel(attach_files=False)
    board = await world.slash(world.alice, "ntt ai", channel, difficulty="easy", side="odd")
    assert not board.attachments and "```" in board.embeds[0].description
