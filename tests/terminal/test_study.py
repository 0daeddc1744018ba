"""Undo, the review, starting positions and dice at the keyboard."""

import re

import pytest

from tests.terminal.test_play import run, said


def test_undo_takes_back_the_computers_reply_too():
    output = said("nim --level hard --piles 2,3 --side first", "undo", "b:2", "undo", "b:1")
    assert "There is no move of yours to take back." in output
    assert "The computer plays a:1." in output
    after = output.partition("Taken back: b:2, a:1.")[2]
    assert "5 possible moves: a:1 to a:2, b:1 to b:3" in after


def test_the_computers_opening_cannot_be_taken_back():
    assert "no move of yours" in said("nim --side second", "undo")


def test_between_friends_undo_takes_back_one_move():
    output = said("ntt --friend", "a1=1", "b1=2", "undo", "c1=2")
    assert "Taken back: b1=2." in output
    assert "Last move: c1=2" in output


def test_the_review_names_the_mistake_and_leaves_out_what_was_taken_back():
    output = said("nim --level hard --piles 2,3 --side first", "b:2", "undo", "b:3", "no")
    assert "Review Move 1, You: b:3 turned a win into a loss. Better was b:1. You: 0 of 1" in output


def test_a_faultless_match_is_called_so():
    assert "Nobody made a mistake." in said("nim --friend --piles 1,1", "a:1", "b:1", "no")


@pytest.mark.parametrize(
    ("arguments", "answers", "words"),
    [
        ("ntt --position .1./.../...", [], "Even: You, to start. Odd: Computer"),
        ("ntt --position b1=1 --side odd", [], "The computer plays"),
        ("tactix --position 2x2:a1 --mark x", [], "X: You, to start."),
        ("tactix --position 2x2:a1 --mark x", ["undo"], "no move of yours"),
        ("nim --position 9 --rules game-3 --limit 2", [], "2 possible moves: a:1 to a:2"),
        ("nim --position 2 --rules dice --limit 2", ["2", "no"], "You win!"),
        ("ntt --position a1=1,c1=6,c2=9", ["b1=8", "no"], "Nobody made a mistake."),
    ],
)
def test_play_starts_from_a_position_with_you_to_move(arguments, answers, words):
    assert words in said(arguments, *answers)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("nim --position 0", "is finished"),
        ("nim --position 3 --piles 4", "either --position or --piles"),
        ("nim --limit 2", "goes with --position"),
        ("ntt --position 11./.../...", "on the board twice"),
        ("tactix --rules dice --board 5x5", "the limit is 20"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused(arguments, reason):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in " ".join(result.stderr.split())


def test_undo_never_rolls_again():
    output = said("nim --friend --rules dice --seed 3", *["c:1", "c:1", "undo", "undo"] * 4)
    first, second, *_ = rolls = re.findall(r"The die shows (\d)", output)
    assert rolls[::4] == [first] * 5
    assert rolls[1::2] == [second] * 8


def test_a_dice_match_has_rolls_chances_and_a_review_of_luck():
    arguments = "nim --level hard --rules dice --position 4 --limit 2 --seed 1"
    output = said(arguments, "3", "hint", "2", "1", "no")
    assert "The die shows 2, so you may take at most 2 chips." in output
    assert "Every move: 44.4%: a:1 33.3%: a:2" in output
    assert re.search(r"The computer rolls \d and plays", output)
    assert "You: a:2 cut the chance from 44.4% to 33.3%. Better was a:1." in output
    assert "You: choices −11.1, rolls 0, in points of chance." in output
