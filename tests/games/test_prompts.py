"""The line on a board that says what the mover may do."""

import pytest

from bot.games import GAMES
from bot.text import ENGLISH


def prompt(game, board, **options):
    rules, position = GAMES[game].read_position({"board": board, **options})
    return ENGLISH(rules.prompt(position))


@pytest.mark.parametrize(("board", "target"), [("a1=1", 15), ("d4=1", 34)])
def test_ntt_says_that_a_line_adds_up_and_that_both_sides_numbers_count(board, target):
    assert f"adds up to {target}" in prompt("ntt", board)
    assert "opponent's numbers count too" in prompt("ntt", board)


@pytest.mark.parametrize(
    ("game", "rules", "board", "limit", "words"),
    [
        ("nim", "game-2", "20", None, "1 to 19 chips (the opening may not take all)"),
        ("nim", "game-2", "20: a:2", None, "1 to 2 chips (at most the 2 just taken)"),
        ("nim", "game-3", "20: a:2", None, "1 to 4 chips (twice the 2 just taken)"),
        ("nim", "game-3", "20: a:9", None, "1 to 11 chips (all that is left)"),
        ("nim", "game-3", "20", 5, "1 to 5 chips (the limit given)"),
        ("nim", "game-2", "3", 5, "1 to 3 chips (all that is left)"),
        ("nim", "game-1", "20", None, "1 to 3 chips; the last"),
        ("tactix", "game-2", "1x4", None, "1 to 3 adjacent chips (the opening may not take all)"),
        ("tactix", "game-2", "4x4", None, "1 to 4 adjacent chips (no limit on the opening)"),
        ("tactix", "game-2", "4x4: a1", None, "1 chip (at most the 1 just taken)"),
        ("tactix", "game-3", "4x4: a1", None, "1 to 2 adjacent chips (twice the 1 just taken)"),
        ("tactix", "game-3", "4x4: a1-c1", None, "1 to 4 adjacent chips (the longest run left)"),
        ("tactix", "game-3", "4x4", 3, "1 to 3 adjacent chips (the limit given)"),
    ],
)
def test_games_2_and_3_say_why_the_limit_is_what_it_is(game, rules, board, limit, words):
    assert words in prompt(game, board, rules=rules, limit=limit)
