"""Every word that the rules say can be translated."""

from functools import reduce
from random import Random

import pytest

from bot.games import GAMES
from bot.games.errors import Refusal
from bot.games.rules import Seat, replay
from bot.games.shapes import SHAPES
from tests.games import test_refusals as refused
from tests.games.variants import VARIANTS, random_match
from tests.pseudo import PSEUDO, escaped_words

# What people type: the names of options and their values.
TYPED = {"game", "classic", "dice", "random", *SHAPES}
OPTIONS = {"board", "size", "rules", "last", "limit", "wins", "loses", "top", "middle"}


def test_titles_summaries_sides_and_prompts_leave_no_english():
    said = [game.title for game in GAMES.values()]
    for rules in VARIANTS:
        said += [rules.title, rules.summary, *map(rules.side, Seat)]
        said += map(rules.prompt, replay(rules, random_match(rules, seed=0))[:-1])
        said.append(rules.taking.next_limit if hasattr(rules, "taking") else "")
    rules, typed = GAMES["nim"].read_position({"board": 9, "rules": "game-3", "limit": 3})
    said.append(rules.prompt(typed))
    assert escaped_words(" ".join(map(PSEUDO, said)), TYPED) == []


def refusal(attempt, *arguments):
    with pytest.raises(Refusal) as caught:
        attempt(*arguments)
    return caught.value


def play(rules, moves):
    reduce(rules.play, map(rules.read_move, moves), rules.start())


def test_refusals_leave_no_english():
    refusals = [
        *(refusal(play, rules, moves) for rules, moves, *_ in refused.MOVES),
        *(refusal(GAMES[game].variant, given, Random(0)) for game, given, _ in refused.VARIANTS),
        *(refusal(GAMES[game].read_position, given) for game, given, _ in refused.POSITIONS),
    ]
    assert escaped_words(" ".join(PSEUDO(each.words) for each in refusals), TYPED | OPTIONS) == []
