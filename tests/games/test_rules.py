"""The rules themselves, by example."""

from random import Random

import pytest

from bot.games import GAMES
from bot.games.grid import cells_of, images, islands, runs
from bot.games.ntt import lines, symmetries
from bot.games.rules import Result, Seat, replay
from bot.games.shapes import random_shape
from bot.text import ENGLISH
from tests.games.variants import variant


def after(rules, moves):
    return replay(rules, [rules.read_move(move) for move in moves.split()])[-1]


def fingerprint(game, board):
    rules, position = GAMES[game].read_position({"board": board})
    return rules.fingerprint(position)


@pytest.mark.parametrize(
    ("size", "numbers", "winner"), [(3, (1, 8, 6), Seat.SECOND), (4, (1, 16, 15, 2), Seat.SECOND)]
)
def test_each_line_wins_for_whoever_fills_it(size, numbers, winner):
    rules = variant("ntt", size=size)
    assert len(set(lines(size))) == 2 * size + 2
    for line in lines(size):
        moves = [f"{rules.cell(i)}={n}" for i, n in zip(line, numbers, strict=True)]
        if size == 3:
            spare = next(i for i in range(9) if i not in line)
            moves.insert(2, f"{rules.cell(spare)}=3")
        end = after(rules, " ".join(moves))
        assert (rules.result(end), rules.winning_lines(end)) == (Result(winner), (line,))


@pytest.mark.parametrize(
    ("moves", "result"),
    [
        ("a1=9 b1=6", None),
        ("a1=1 b1=2 c1=3", None),
        ("a1=1 b1=2 c1=3 a2=4 c2=5 b2=8 a3=7 b3=6 c3=9", Result(None)),
        ("a1=1 b1=2 c1=3 a2=4 c2=5 b2=8 a3=9 b3=6 c3=7", Result(Seat.FIRST)),
    ],
    ids=["two numbers of 15", "three of another sum", "a draw", "a win on the last cell"],
)
def test_only_a_full_line_of_15_wins(moves, result):
    rules = variant("ntt")
    assert rules.result(after(rules, moves)) == result


@pytest.mark.parametrize(
    ("rule_set", "opening", "after_two"),
    [("game-1", 3, 3), ("game-2", 5, 2), ("game-3", 5, 4), ("classic", 6, 4)],
)
def test_each_rule_set_has_its_limit_on_a_pile_and_in_a_row(rule_set, opening, after_two):
    pile = variant("nim", rules=rule_set, piles=6)
    row = variant("tactix", rules=rule_set, board="1x6")
    for takes, runs_taken, most in [("", "", opening), ("2", "a1-b1", after_two)]:
        assert max(move.take for move in pile.moves(after(pile, takes))) == most
        assert max(run.length for run in row.moves(after(row, runs_taken))) == most


@pytest.mark.parametrize(("last", "winner"), [("wins", Seat.SECOND), ("loses", Seat.FIRST)])
def test_the_last_chip_wins_or_loses(last, winner):
    pile, row = variant("nim", last=last, piles=2), variant("tactix", last=last, board="1x2")
    assert pile.result(after(pile, "1 1")) == row.result(after(row, "a1 b1")) == Result(winner)


def test_the_defaults_and_their_stored_keys_never_change():
    assert [variant(game).key for game in GAMES] == [
        "ntt:3",
        "tactix:game-1:wins:oooo/oooo/oooo/oooo",
        "nim:classic:wins:3,5,7",
    ]
    assert variant("nim", rules="game-3").key == "nim:game-3:wins:20"


def test_the_lines_have_8_and_32_symmetries():
    assert (len(symmetries(3)), len(symmetries(4))) == (8, 32)


@pytest.mark.parametrize(
    ("game", "board", "image", "other"),
    [
        ("ntt", "1 2 ./. . ./. . .", ". . 1/. . 2/. . .", "1 . 2/. . ./. . ."),
        ("ntt", "1 2 ./. . ./. . .", "9 8 ./. . ./. . .", "9 2 ./. . ./. . ."),
        ("ntt", "1.../..../..../....", "..../.1../..../....", ".1../..../..../...."),
        ("tactix", "ooo/o..", "..../..oo/...o/...o", "ooo/.o."),
        ("tactix", "oo.o", "o../..o/..o", "ooo"),
        ("nim", "3 5 7", "7 0 3 5", "3 5 6"),
    ],
)
def test_only_symmetric_boards_share_a_fingerprint(game, board, image, other):
    assert fingerprint(game, board) == fingerprint(game, image) != fingerprint(game, other)


def test_random_shapes_are_fresh_connected_and_cannot_be_mirrored():
    shapes = [random_shape(Random(seed)) for seed in range(10)]
    assert len(set(shapes)) == 10
    for shape in shapes:
        assert len(islands(shape.chips)) == 1
        for chips in (shape.chips, *(shape.chips & ~run.chips for run in runs(shape.chips))):
            cells = cells_of(chips)
            down, across = (min(axis) + max(axis) for axis in zip(*cells, strict=True))
            assert {(down - row, across - column) for row, column in cells} != set(cells)
        assert len(set(images(shape.chips))) == 8


@pytest.mark.parametrize(
    ("board", "name"), [("4x5", "4×5"), ("ring", "ring"), ("oo.o/oooo/o.oo", "10-chip shape")]
)
def test_a_board_is_named_by_its_size_its_shape_or_its_chips(board, name):
    assert (
        ENGLISH(variant("tactix", board=board).title)
        == f"TacTix {name}, take 1 to 3, last chip wins"
    )
