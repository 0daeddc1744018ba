from random import Random

import pytest

from bot.games import GAMES, rules_for
from bot.games.errors import NotRolled, OverRoll, PositionFinished, Unreadable
from bot.games.rules import ROLLS, replay
from bot.text import ENGLISH
from tests.games.variants import VARIANTS, variant
from tests.pseudo import PSEUDO, escaped_words

NIM, TACTIX = variant("nim", rules="dice"), variant("tactix", rules="dice")
DICE = [
    variant(game, rules="dice", last=last, **size)
    for game, size in [
        *(("tactix", {"board": board}) for board in ("1x2", "4x5", "cross", "random")),
        *(("nim", {"piles": piles}) for piles in ("1", "3 5 7", "25 1 9 9 4")),
    ]
    for last in ("wins", "loses")
]


def read(rules, moves):
    return [rules.read_move(move) for move in moves.split()]


def test_only_the_dice_rules_have_a_roll():
    assert all(rules.dice for rules in DICE)
    for rules in VARIANTS:
        assert not rules.dice
        with pytest.raises(ValueError, match="has no"):
            rules.rolled(rules.start(), 1)


@pytest.mark.parametrize("rules", DICE, ids=lambda rules: rules.key)
def test_a_match_takes_up_to_each_roll_and_replays_from_its_moves_and_rolls(rules):
    assert rules_for(rules.key) == rules
    rng, position, seen, moves, rolls = Random(1), rules.start(), [], [], []
    while not rules.result(position):
        assert (position.limit, rules.moves(position)) == (None, ())
        assert not escaped_words(PSEUDO(rules.prompt(position)) + PSEUDO(rules.summary))
        rolls.append(rng.choice(ROLLS))
        seen.append(rules.rolled(position, rolls[-1]))
        moves.append(rng.choice(rules.moves(seen[-1])))
        position = rules.play(seen[-1], moves[-1])
        assert 1 <= rules.count(seen[-1]) - rules.count(position) <= rolls[-1]
    assert replay(rules, moves, rolls=rolls) == [*seen, position]
    assert replay(rules, moves, rolls=[*rolls, 2])[-1] == position
    with pytest.raises(PositionFinished):
        replay(rules, [*moves, moves[0]])


@pytest.mark.parametrize(("rules", "counts"), [(NIM, [3, 6, 9]), (TACTIX, [16, 40, 56])])
def test_a_higher_roll_allows_more_moves(rules, counts):
    assert [len(rules.moves(rules.rolled(rules.start(), roll))) for roll in ROLLS] == counts


@pytest.mark.parametrize(("rules", "move"), [(NIM, "c:3"), (TACTIX, "a1-c1")])
def test_a_move_needs_a_roll_that_allows_it(rules, move):
    with pytest.raises(NotRolled):
        rules.play(rules.start(), rules.read_move(move))
    with pytest.raises(OverRoll, match="The die shows 2, so you may take at most 2 chips"):
        replay(rules, read(rules, move), rolls=[2])


@pytest.mark.parametrize("roll", [0, 4])
def test_the_die_has_three_faces(roll):
    with pytest.raises(ValueError, match="no roll"):
        NIM.rolled(NIM.start(), roll)


def test_the_last_position_shows_its_roll_and_spare_rolls_wait():
    positions = replay(NIM, read(NIM, "a:1"), rolls=[1, 3, 2])
    assert [position.limit for position in positions] == [1, 3]


def test_moves_alone_give_the_boards_with_no_roll_made_up():
    positions = replay(NIM, read(NIM, "a:3 b:1"))
    assert [position.piles for position in positions] == [(3, 5, 7), (0, 5, 7), (0, 4, 7)]
    assert {position.limit for position in positions} == {None}
    with pytest.raises(OverRoll):
        replay(NIM, read(NIM, "c:4"))


@pytest.mark.parametrize(
    ("game", "board", "limit", "prompt"),
    [
        ("nim", "3 5 7", 2, "The die shows 2. Take 1 to 2 chips; the last chip wins."),
        ("nim", "1 1 1", 3, "The die shows 3. Take 1 chip; the last chip wins."),
        ("nim", "3 5: a:3", 1, "The die shows 1. Take 1 chip; the last chip wins."),
        ("tactix", "2x2", 3, "The die shows 3. Take 1 to 2 adjacent chips; the last chip wins."),
        ("tactix", "2x2", None, "The die is still to be rolled; the last chip wins."),
    ],
)
def test_the_prompt_names_the_roll(game, board, limit, prompt):
    rules, position = GAMES[game].read_position({"board": board, "rules": "dice", "limit": limit})
    assert ENGLISH(rules.prompt(position)) == prompt


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("tactix", {"board": "5x5"}, "has 25 chips; with dice the limit is 20"),
        ("tactix", {"board": "5x5: a1-c1"}, "has 25 chips"),
        ("nim", {"board": "26"}, "Nim with dice takes 1 to 5 piles"),
        ("nim", {"board": "3 5", "limit": 4}, "from 1 to 3"),
        ("nim", {"board": "3 5: a:1", "limit": 0}, "from 1 to 3"),
    ],
)
def test_a_position_beyond_the_limits_is_refused_with_the_reason(game, options, reason):
    with pytest.raises(Unreadable, match=reason):
        GAMES[game].read_position({"rules": "dice", **options})


def test_a_match_on_over_twenty_chips_is_refused():
    with pytest.raises(Unreadable, match="has 21 chips"):
        variant("tactix", rules="dice", board="ooooo/ooooo/ooooo/ooooo/o....")
