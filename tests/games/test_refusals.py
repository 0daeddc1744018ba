"""Each refusal names its cause and what would work."""

import pytest

from bot.games import GAMES, errors
from tests.games.variants import variant

NTT, NTT_4 = variant("ntt"), variant("ntt", size=4)
TACTIX, RING = variant("tactix"), variant("tactix", board="ring", rules="classic")
ROW = variant("tactix", board="1x4", rules="game-2")
NIM, PILE = variant("nim"), variant("nim", rules="game-3")

MOVES = [
    (NTT, ["d1=1"], "OffBoard", "d1 is off the board; cells run from a1 to c3."),
    (NTT, ["a0=1"], "OffBoard", "a0 is off the board"),
    (NTT, ["a1=1", "a1=2"], "CellTaken", "a1 is already filled; choose b1, c1, a2, b2, c2, a3,"),
    (NTT, ["a1=1", "b1=2", "c1=1"], "NumberTaken", "you still have 3, 5, 7 and 9."),
    (NTT, ["a1=2"], "NotYourNumber", "2 is not one of your numbers; you have 1, 3, 5, 7 and 9."),
    (NTT, ["a1=11"], "NotYourNumber", "11 is not one of your numbers"),
    (NTT, ["a1=-1"], "NotYourNumber", "-1 is not one of your numbers"),
    (NTT, ["a1=1", "b1=0"], "NotYourNumber", "you have 2, 4, 6 and 8."),
    (NTT, ["a1=3", "b1=4", "a3=1", "c1=8", "b2=5"], "PositionFinished", "is finished"),
    (NTT, [""], "Unreadable", "a cell and a number, such as b2=5."),
    (NTT, ["b2"], "Unreadable", "a cell and a number"),
    (NTT, ["b25"], "Unreadable", "a cell and a number"),
    (NTT, ["top 5"], "Unreadable", 'a1 to c3, or words such as "top middle".'),
    (NTT, ["top bottom 5"], "Unreadable", "a column letter and a row number"),
    (NTT, ["2 2 5"], "Unreadable", "a column letter and a row number"),
    (NTT_4, ["centre 5"], "Unreadable", "a row number, a1 to d4."),
    (NTT, ["a" * 10**6], "Unreadable", "too long; the limit is 200 characters."),
    (TACTIX, ["a1-b2"], "NotInLine", "not in one line; take them from a single row or column."),
    (TACTIX, ["a1 b1 b2"], "NotInLine", "not in one line"),
    (TACTIX, ["b1", "a1-c1"], "Gap", "There is a gap at b1"),
    (TACTIX, ["a1 b1 d1"], "Gap", "There is a gap at c1"),
    (RING, ["a2-e2"], "Gap", "There is a gap at b2"),
    (TACTIX, ["b1", "b1-c1"], "ChipTaken", "b1 is already taken"),
    (RING, ["c3"], "NoChip", "c3 is not part of this board"),
    (TACTIX, ["a1-d1"], "OverLimit", "4 chips is over the limit; you may take at most 3 now."),
    (ROW, ["a1-d1"], "OverLimit", "at most 3 now."),
    (ROW, ["a1", "b1-c1"], "OverLimit", "at most 1 now."),
    (TACTIX, ["a1-e1"], "OffBoard", "e1 is off the board; cells run from a1 to d4."),
    (TACTIX, ["3"], "Unreadable", "such as b2, or the ends of a run, such as b2-d2."),
    (NIM, ["d:1"], "NoSuchPile", "There are no chips in pile d; take from a, b or c."),
    (NIM, ["a:3", "a:1"], "NoSuchPile", "take from b or c."),
    (NIM, ["a:4"], "PileTooSmall", "Pile a holds only 3 chips; take at most 3."),
    (NIM, ["a:0"], "Unreadable", "Take at least 1 chip."),
    (NIM, ["3"], "Unreadable", "a pile letter and how many to take, such as a:3."),
    (NIM, ["2 3"], "Unreadable", "a pile letter"),
    (variant("nim", rules="dice"), ["a:1"], "NotRolled", "has not been rolled yet"),
    (PILE, ["20"], "OverLimit", "at most 19 now."),
    (PILE, ["2", "5"], "OverLimit", "at most 4 now."),
]
VARIANTS = [
    ("ntt", {"size": 5}, "The size must be a whole number from 3 to 4."),
    ("tactix", {"board": "7x2"}, "too large; the limit is 6×6."),
    ("tactix", {"board": "999999999x999999999"}, "the limit is 6×6."),
    ("tactix", {"board": "ooooooo"}, "the limit is 6×6."),
    ("tactix", {"board": "1x1"}, "at least two chips."),
    ("tactix", {"board": "0x4"}, "a size such as 4x5"),
    ("tactix", {"board": "star"}, "(cross, diamond, ring, triangle or random)"),
    ("tactix", {"board": "ooo/oo"}, "equally long; fill the holes with dots."),
    ("tactix", {"rules": "game-4"}, "must be game-1, game-2, game-3, classic or dice."),
    ("nim", {"last": "draws"}, "The last option must be wins or loses."),
    ("nim", {"piles": "1 2 3 4 5 6"}, "1 to 5 piles of 1 to 25 chips"),
    ("nim", {"piles": "26"}, "1 to 25 chips"),
    ("nim", {"piles": "0 3"}, "1 to 25 chips"),
    ("nim", {"piles": "3 -5"}, "1 to 25 chips"),
    ("nim", {"rules": "game-1", "piles": "3 26"}, "one pile of 2 to 100 chips"),
    ("nim", {"rules": "game-2", "piles": 101}, "one pile of 2 to 100 chips"),
]
POSITIONS = [
    ("ntt", {}, "A board is needed"),
    ("ntt", {"board": {"a1": 1}}, "The board must be text."),
    ("ntt", {"board": ".../..."}, "3 rows of 3 cells or 4 of 4"),
    ("ntt", {"board": "x../.../..."}, "only numbers, and dots"),
    ("ntt", {"board": "11 . ./.../..."}, "run from 1 to 9."),
    ("ntt", {"board": "1 2 1/.../..."}, "1 is on the board twice"),
    ("ntt", {"board": "2../.../..."}, "0 odd and 1 even numbers cannot arise"),
    ("ntt", {"board": "1 5 9/2 4 6/. . ."}, "Play went on after a line was won"),
    ("ntt", {"board": "[1, 2, 3, 4, nan, …]"}, "a list of all 9 or 16 cells"),
    ("ntt", {"board": "[1, 2, 3, 4, nan, nan, …]"}, "a list of all 9 or 16 cells"),
    ("ntt", {"board": [1.5, *[0] * 8]}, "a list of all 9 or 16 cells"),
    ("ntt", {"board": [-1, *[0] * 8]}, "a list of all 9 or 16 cells"),
    ("ntt", {"board": [0] * 10**5}, "too long; the limit is 1000 characters."),
    ("ntt", {"board": "a1=1, a1=2"}, "Move 2 cannot be played. a1 is already filled"),
    ("ntt", {"board": "3x3: d4=1"}, "Move 1 cannot be played. d4 is off the board"),
    ("ntt", {"board": "5x5: a1=1"}, 'only the size, as in "4x4: b1=1, c3=2".'),
    ("ntt", {"board": "a1=1 then b1=2"}, "List the moves with commas"),
    ("tactix", {"board": "–o/–o"}, "one empty cell or two; write a dot for each, such as"),
    ("tactix", {"board": "— o/— o"}, "one empty cell or two"),
    ("tactix", {"board": "000/000"}, "A 0 may be a chip or a hole"),
    ("tactix", {"board": "o0o/ooo"}, "A 0 may be a chip or a hole"),
    ("tactix", {"board": [1] * 12}, "where its rows end; nest them, such as"),
    ("tactix", {"board": [1] * 4}, "where its rows end"),
    ("tactix", {"board": "a1, e5"}, 'put its start first, as in "5x5: a1-b1, c3".'),
    ("tactix", {"board": "a1-d1"}, "Give the match's rules"),
    ("tactix", {"board": "a1", "rules": "game-2", "limit": 3}, "The moves settle the limit"),
    ("nim", {"board": "a:4"}, 'put its start first, as in "3 4 5: a:1, c:2".'),
    ("nim", {"board": "1. a:1"}, "List the moves with commas"),
    ("nim", {"board": [[1, 1, 1], [1, 1]]}, "the size of each pile in one list"),
    ("nim", {"board": [3, None]}, "Classic Nim takes"),
    ("nim", {"board": [3, 5.5]}, "Classic Nim takes"),
    ("tactix", {"board": "random"}, "needs a fixed board"),
    ("tactix", {"board": "o", "rules": "game-2"}, "give a limit"),
    ("nim", {"board": 9, "rules": "game-2", "limit": 0}, "limit must be a whole number from 1"),
    ("nim", {"board": 9, "rules": "game-2", "limit": True}, "limit must be a whole number"),
    ("nim", {"board": 9, "rules": "game-2", "limit": 1.5}, "limit must be a whole number"),
]


@pytest.mark.parametrize(("rules", "moves", "kind", "words"), MOVES, ids=lambda x: str(x)[:24])
def test_a_wrong_move_is_refused_with_its_cause(rules, moves, kind, words):
    position = rules.start()
    for move in moves[:-1]:
        position = rules.play(position, rules.read_move(move))
    with pytest.raises(getattr(errors, kind)) as caught:
        rules.play(position, rules.read_move(moves[-1]))
    assert words in str(caught.value)


def test_every_kind_of_illegal_move_has_an_example():
    kinds = {kind.__name__ for kind in errors.IllegalMove.__subclasses__()}
    assert {name for name in kinds if hasattr(errors, name)} <= {case[2] for case in MOVES}


@pytest.mark.parametrize(("game", "options", "words"), VARIANTS)
def test_a_wrong_option_is_refused_with_what_would_work(game, options, words):
    with pytest.raises(errors.Unreadable) as caught:
        variant(game, **options)
    assert words in str(caught.value)


@pytest.mark.parametrize(("game", "options", "words"), POSITIONS)
def test_a_wrong_position_is_refused_with_its_cause(game, options, words):
    with pytest.raises(errors.Unreadable) as caught:
        GAMES[game].read_position(options)
    assert words in str(caught.value)
