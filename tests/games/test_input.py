"""Moves, boards and options as people type them."""

import pytest

from bot.games import GAMES
from tests.games.variants import variant

NTT, NTT_4 = variant("ntt"), variant("ntt", size=4)
TACTIX, TACTIX_3 = variant("tactix"), variant("tactix", board="3x3")
NIM, PILE = variant("nim"), variant("nim", rules="game-1")

MOVES = [
    (NTT, "b1=5", ["B1=5", " b 1 = 5 ", "1b=5", "b1 5", "b1,5", "b1:5", "5 at b1", "5@b1", "5 b1"]),
    (NTT, "b1=5", ["ｂ１＝５", "`b1=5`", "b1\u00a0=\u200b5", "“b1=5”", "b1=5.", "b1-5"]),
    (NTT, "b1=5", ["top middle 5", "Top-Centre=5", "middle top 5", "5 in the top middle"]),
    (NTT, "b2=5", ["centre 5", "center=5", "middle middle 5", "5 in the centre"]),
    (NTT, "a3=1", ["bottom left 1", "lower-left=1", "1 on left bottom"]),
    (NTT_4, "d4=15", ["D4 15", "4d=15", "15 at d4"]),
    (TACTIX, "b2", ["B2", "2b", " b 2 ", "ｂ２", "b2-b2"]),
    (TACTIX, "b2-d2", ["d2-b2", "b2 c2 d2", "d2,b2,c2", "B2 – D2", "b2 to d2", "b2d2", "2b-2d"]),
    (TACTIX, "b2-d2", ["b2..d2", "b2…d2", "b2->d2", "b2 → d2", "take b2, c2 and d2"]),
    (TACTIX_3, "a1-c1", ["top left to top right"]),
    (NIM, "b:3", ["B:3", "b3", "b 3", "b=3", "2:3", "3b", "ｂ：３", "take 3 chips from pile b"]),
    (PILE, "a:2", ["2", " ２ ", "take 2", "a2"]),
]
BOARDS = [
    ("ntt", ". 1 ./. . ./. . .", [".1./.../...", "_ 1 _|_ _ _|_ _ _", "0,1,0;0,0,0;0,0,0"]),
    (
        "ntt",
        ". 1 ./. . ./. . .",
        [". 1 .\r\n. . .\r\n. . .\r\n", ".1./…/…", "．１．／．．．／．．．"],
    ),
    ("ntt", ". 1 ./. . ./. . .", ["| . 1 . |\n| . . . |\n| . . . |", ".1./\n.../\n..."]),
    ("ntt", "12 15 . ./. . . ./. . . ./. . . .", ["12 15 . . / .... / .... / ...."]),
    ("tactix", "ooo/ooo", ["2x3", "2 X 3", "2×3", "2 by 3", "２ｘ３", "OOO/OOO", "o o o\no o o"]),
    ("tactix", "o.o/ooo", ["o_o|ooo", "/o-o/ooo/"]),
    ("tactix", "ooooo/o...o/o...o/o...o/ooooo", ["ring", " Ring "]),
    ("nim", "3 5 7", ["3,5,7", " 3, 5, 7 ", "3-5-7", "3/5/7", "[3, 5, 7]", "３　５　７"]),
    ("nim", "20", [20, "20"]),
]


@pytest.mark.parametrize(
    ("rules", "move", "typed"), [(r, move, typed) for r, move, forms in MOVES for typed in forms]
)
def test_a_move_may_be_typed_in_many_ways(rules, move, typed):
    assert str(rules.read_move(typed)) == move


@pytest.mark.parametrize(
    ("game", "board", "typed"), [(g, board, typed) for g, board, forms in BOARDS for typed in forms]
)
def test_a_board_may_be_typed_in_many_ways(game, board, typed):
    rules, position = GAMES[game].read_position({"board": typed})
    assert rules.write_board(position) == board


@pytest.mark.parametrize("typed", ["game-2", "Game 2", "GAME_2", "game2", "game–2"])
def test_an_option_may_be_typed_in_many_ways(typed):
    assert variant("nim", rules=typed, last=" Loses ").key == "nim:game-2:loses:20"


@pytest.mark.parametrize("limit", [2, 2.0, "2", " ２"])
def test_a_limit_may_be_a_number_or_text(limit):
    _, position = GAMES["nim"].read_position({"board": 9, "rules": "game-3", "limit": limit})
    assert position.limit == 2
