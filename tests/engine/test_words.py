"""Every word that the solvers say can be translated."""

import subprocess
import sys
from itertools import product

import pytest

from bot.engine.engines import caveat
from bot.engine.tactix import reasons
from bot.games import GAMES
from bot.games.rules import Seat, replay
from bot.games.taking import WITHOUT_DICE, Last
from bot.text import ENGLISH
from tests.games.variants import random_match, variant
from tests.pseudo import PSEUDO, escaped_words

TAKINGS = [{"rules": rule_set, "last": last} for rule_set, last in product(WITHOUT_DICE, Last)]
VARIANTS = {
    "ntt": [variant("ntt")] * 8,
    "tactix": [variant("tactix", board="3x3", **taking) for taking in TAKINGS],
    "nim": [variant("nim", **taking) for taking in TAKINGS],
}


@pytest.mark.parametrize("game", GAMES)
def test_the_reason_for_any_move_leaves_no_english(solvers, game):
    said = set()
    for seed, rules in enumerate(VARIANTS[game]):
        for position in replay(rules, random_match(rules, seed)):
            for move in rules.moves(position):
                reason = solvers.solver(rules).explain(position, move)
                said |= {PSEUDO(reason.text), PSEUDO(reason.working)}
    assert len(said) > 20
    assert escaped_words(" ".join(said)) == []


def test_the_reasons_on_boards_too_large_to_solve_leave_no_english():
    for reason in (reasons.UNPROVED, reasons.LOSING, reasons.LOST):
        assert escaped_words(PSEUDO(reason.text)) == []


def test_the_binary_columns_stand_in_the_same_place_in_any_language(solvers):
    rules = variant("nim")
    working = solvers.solver(rules).explain(rules.start(), rules.read_move("a:1")).working
    assert PSEUDO(working).startswith(ENGLISH(working).removesuffix("count"))


@pytest.mark.parametrize(
    ("game", "options", "seat", "words"),
    [
        ("ntt", {"board": "4x4: a1=1, b1=2"}, Seat.FIRST, "once 4 numbers are placed"),
        ("ntt", {"board": "4x4: a1=1, b1=2, a2=3, c3=4"}, Seat.FIRST, None),
        ("ntt", {"board": "4x4: a1=1"}, Seat.SECOND, None),
        ("ntt", {"board": "a1=1"}, Seat.FIRST, None),
        ("tactix", {"board": "6x6", "rules": "game-2"}, Seat.SECOND, "above 25 chips"),
        ("tactix", {"board": "5x5", "rules": "game-3"}, Seat.SECOND, None),
        ("tactix", {"board": "6x6"}, Seat.FIRST, None),
        ("nim", {"board": "99", "rules": "game-3"}, Seat.FIRST, None),
    ],
)
def test_a_caveat_says_where_hard_may_not_be_exact(game, options, seat, words):
    rules, position = GAMES[game].read_position(options)
    note = caveat(rules, position, seat)
    if words is None:
        assert note is None
    else:
        assert words in ENGLISH(note)
        assert escaped_words(PSEUDO(note)) == []


def test_caveats_need_neither_numba_nor_numpy():
    script = "import sys, bot.engine.engines; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"
