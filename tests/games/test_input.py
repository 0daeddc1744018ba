"""Moves, boards and options as people type them."""

import pytest

from bot.games import GAMES
from bot.games.notation import read_cell
from bot.games.rules import replay
from tests.games.variants import VARIANTS, random_match, variant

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
    (NTT, "b1=5", ["b١=٥", "b۱ ۵", "b१=५", "„b1=5“", "«b1=5».", "В1=5", "b1=5\ufe0f\u20e3"]),
    (NTT, "a1=5", ["а1=5", "Α1=5", "a1،5"]),
    (TACTIX, "c2-c3", ["с2—с3", "„c2-c3“.", "c٢-c٣!"]),
    (NIM, "a:3", ["а:۳", "‚a:3‘", "a:3。"]),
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
    ("nim", "20", [20, "20", "20.", [20]]),
    ("nim", "3 5 7", ["۳ ۵ ۷", "٣، ٥، ٧", "3 5 7.", "„3 5 7“", "3—5—7", "(3, 5, 7)"]),
    ("nim", "3 5 7", [[3, 5, 7], ["3", "5", "7"], [[3, 5, 7]], "[3. 5. 7.]", "array([3, 5, 7])"]),
    ("tactix", "ooo/ooo", ["2х3", "٢x٣", "2x3.", "ооо/ооо", "111/111", "2✖\ufe0f3"]),
    ("tactix", "..o/..o", ["--o/--o", "—o/—o", "—o/..o", "–o/..o"]),
    ("tactix", "o.o/ooo", ["o—o/ooo", "101/111", "1 0 1\n1 1 1", "1,0,1;1,1,1", "1.1/111"]),
    ("tactix", "o.o/ooo", [[[1, 0, 1], [1, 1, 1]], ["o.o", "ooo"], ["101", "111"]]),
    ("tactix", "o.o/ooo", ["[[1 0 1]\n [1 1 1]]", [[True, False, True], [True] * 3]]),
    ("tactix", "ooo/o.o/ooo", [[1, 1, 1, 1, 0, 1, 1, 1, 1]]),
    ("tactix", "../..", [[[0, 0], [0, 0]]]),
    ("ntt", ". . 1/. . ./. . .", ["—1/—-/—-", "— — 1/— — —/— — —", "..1......"]),
    (
        "ntt",
        "1 2 3/4 . ./. . .",
        [
            "[1, 2, 3, 4, nan, nan, nan, nan, nan]",
            "1, 2, 3, 4, NaN, NaN, NaN, NaN, NaN",
            "[ 1.  2.  3.  4. nan nan nan nan nan]",
            "[[1, 2, 3], [4, None, None], [None, None, None]]",
            "((1, 2, 3), (4, 0, 0), (0, 0, 0))",
            "[1, 2, 3]\n[4, 0, 0]\n[0, 0, 0]",
            "[1 2 3; 4 0 0; 0 0 0]",
            "[['1', '2', '3'], ['4', ' ', ' '], ['', '', '']]",
            "array([[ 1.,  2.,  3.],\n  [ 4., nan, nan],\n  [nan, nan, nan]], dtype=float32)",
            "[np.int64(1), np.int64(2), np.float64(3.0), 4, np.nan, 0, 0, 0, 0]",
            [1, 2, 3, 4.0, None, None, float("nan"), 0, ""],
            [[1, 2, 3], [4, 0, 0], [0, 0, 0]],
            ["123", "4..", "..."],
        ],
    ),
    ("ntt", "12 15 . ./. . . ./. . . ./. . . .", [[12, 15, *[0] * 14], "b1=15, a1=12"]),
    ("ntt", "1 2 ./. . ./. . .", ["a1=1, b1=2", "Moves\na1=1, b1=2", "Moves: A1=1 B1=2."]),
    ("ntt", "1 2 ./. . ./. . .", [["a1=1", "b1=2"], "**Moves** a1=1, b1=2"]),
    ("ntt", "1 2 . ./. . . ./. . . ./. . . .", ["4x4: a1=1, b1=2", "4×4 Moves: a1=1, b1=2"]),
    ("tactix", "..oo/oooo/oo.o/oooo", ["a1-b1, c3", "Moves a1—b1, c3", "4x4: a1-b1 c3"]),
    ("tactix", "..o/oo.", ["2x3: a1-b1, c2", "ooo/oo.: a1-b1", "[[1,1,1],[1,1,0]]: a1-b1"]),
    ("nim", "2 5 5", ["a:1, c:2", "Moves: a:1, c:2", "4 5 6: a:2, c:1", "[2, 5, 6]: c:1"]),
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


@pytest.mark.parametrize("typed", ["game-2", "Game 2", "GAME_2", "game2", "game–2", "Game ٢."])
def test_an_option_may_be_typed_in_many_ways(typed):
    assert variant("nim", rules=typed, last=" Loses ").key == "nim:game-2:loses:20"


@pytest.mark.parametrize("limit", [2, 2.0, "2", " ２"])
def test_a_limit_may_be_a_number_or_text(limit):
    _, position = GAMES["nim"].read_position({"board": 9, "rules": "game-3", "limit": limit})
    assert position.limit == 2


@pytest.mark.parametrize("typed", ["b١", "„b1“", "b1.", "«B1»!", "В1"])
def test_a_cell_may_be_typed_as_phones_type_it(typed):
    assert str(read_cell(typed, 3, 3)) == "b1"


def test_the_moves_line_of_any_match_gives_its_position_with_turn_and_limit():
    for rules in VARIANTS:
        moves = random_match(rules, seed=2)[:-1] or random_match(rules, seed=2)
        taking = getattr(rules, "taking", None)
        options = {"rules": taking.rule_set, "last": taking.last} if taking else {}
        start = rules.write_board(rules.start()) if taking else rules.size
        options["board"] = f"{start}: {', '.join(map(str, moves))}"
        assert GAMES[rules.game].read_position(options) == (rules, replay(rules, moves)[-1])
