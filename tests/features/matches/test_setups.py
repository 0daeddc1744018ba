from random import Random

import pytest

from bot.features.matches.setups import read_setup, setup_of
from bot.games import GAMES, rules_for
from bot.games.fairness import is_standard
from bot.text import ENGLISH
from cogs.features.coach.screens import position_text, read_position_text, try_move_screen

VARIANTS = [
    "ntt:3",
    "ntt:4",
    "nim:classic:loses:25,25,25,25,25",
    "nim:game-2:wins:100",
    "nim:game-3:loses:60",
    f"tactix:game-3:loses:{'/'.join(['oooooo'] * 6)}",
    f"tactix:classic:loses:{'/'.join(['oooooo'] * 6)}",
    "tactix:game-2:wins:ooo/ooo",
]


def positions(variant):
    rules, rng = rules_for(variant), Random(1)
    for _ in range(5):
        position = rules.start()
        while not rules.result(position):
            yield rules, position
            position = rules.play(position, rng.choice(rules.moves(position)))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_setup_has_the_board_and_the_moves_of_its_position(variant):
    for rules, position in positions(variant):
        setup = setup_of(rules, position)
        assert setup.rules.key == setup.variant
        assert setup.rules.write_board(setup.position) == rules.write_board(position)
        assert setup.rules.moves(setup.position) == rules.moves(position)
        if rules.game != "nim":
            mover = setup.rules.side(setup.position.turn, setup.first_mark)
            assert mover == rules.side(position.turn)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_position_fits_in_its_buttons_and_is_read_back(variant):
    for rules, position in positions(variant):
        read, again = read_position_text(position_text(rules, position))
        assert (read.moves(again), again.turn) == (rules.moves(position), position.turn)
        for picked in ("", "Column f", "Column f,f6", "Column a,a1"):
            rows = try_move_screen(rules, position, picked).rows
            assert max(len(str(button.control)) for row in rows for button in row) <= 100


def test_a_position_typed_as_moves_keeps_them_and_their_turn():
    setup = read_setup("nim", {"board": "20: a:3", "rules": "game-3"})
    assert (setup.variant, setup.moves) == ("nim:game-3:wins:20", ("a:3",))
    assert setup.position == GAMES["nim"].read_position({"board": "20: a:3", "rules": "game-3"})[1]


def test_the_rules_of_a_start_with_a_limit_say_so():
    summary = ENGLISH(
        read_setup("nim", {"board": "20", "rules": "game-3", "limit": 3}).rules.summary
    )
    assert "first move takes at most 3" in summary and "any number" not in summary


@pytest.mark.parametrize(("game", "board"), [("tactix", "4x4"), ("nim", "20")])
def test_a_usual_board_with_a_chosen_limit_is_no_standard_start(game, board):
    options = {"board": board, "rules": "game-2"}
    assert is_standard(read_setup(game, options).rules)
    assert not is_standard(read_setup(game, options | {"limit": 1}).rules)
