"""Whatever is typed, a parser gives a value or a ``Refusal``."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import GAMES, rules_for
from bot.games.errors import Refusal
from bot.text import ENGLISH
from tests.games.strategies import near, noise, options
from tests.games.variants import variant

seeded = settings(derandomize=True, deadline=None, max_examples=80, database=None)
MOVES = [
    (variant("ntt"), near("b2=5", "top left 1", "5 at a1")),
    (variant("ntt", size=4), near("d4=15")),
    (variant("tactix", board="3x3"), near("a1-c1", "top left to centre")),
    (variant("tactix", board="cross"), near("c1-c3", "a3 b3 c3", "f4")),
    (variant("nim"), near("b:3", "3 from c", "2:1")),
    (variant("nim", rules="game-2"), near("7")),
]


def assert_fit_to_show(refusal):
    sentence = str(refusal)
    assert sentence.endswith(".")
    assert len(sentence) < 200
    assert sentence.replace("×", "x").isascii()
    assert "@" not in sentence


@pytest.mark.parametrize(
    ("rules", "likely"), MOVES, ids=[ENGLISH(rules.title) for rules, _ in MOVES]
)
@seeded
@given(st.data())
def test_any_text_is_a_legal_move_or_is_refused(rules, likely, data):
    try:
        move = rules.read_move(data.draw(likely | noise))
        rules.play(rules.start(), move)
    except Refusal as refusal:
        assert_fit_to_show(refusal)
    else:
        assert move in rules.moves(rules.start())


@pytest.mark.parametrize("game", GAMES)
@seeded
@given(st.data())
def test_any_options_are_a_position_or_are_refused(game, data):
    try:
        rules, position = GAMES[game].read_position(data.draw(options(game)))
    except Refusal as refusal:
        assert_fit_to_show(refusal)
    else:
        assert bool(rules.moves(position)) == (rules.result(position) is None)


@pytest.mark.parametrize(("game", "key"), [("ntt", "board"), ("tactix", "board"), ("nim", "piles")])
@seeded
@given(st.data())
def test_any_options_are_a_playable_variant_or_are_refused(game, key, data):
    try:
        rules = GAMES[game].variant(data.draw(options(game, key)), Random(0))
    except Refusal as refusal:
        assert_fit_to_show(refusal)
    else:
        assert rules_for(rules.key) == rules
        assert rules.moves(rules.start())
