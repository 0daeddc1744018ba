"""What every variant promises through the ``Rules`` protocol."""

from functools import cache

import pytest

from bot.games import GAMES, rules_for
from bot.games.errors import IllegalMove, PositionFinished
from bot.games.rules import Seat, replay
from bot.text import ENGLISH
from tests.games.variants import VARIANTS, random_match

every_variant = pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.key)


@cache
def match(rules):
    return replay(rules, random_match(rules, seed=1))


def test_every_game_is_covered_and_no_two_variants_share_a_key():
    assert {rules.game for rules in VARIANTS} == set(GAMES)
    assert len({rules.key for rules in VARIANTS}) == len(VARIANTS)


@every_variant
def test_the_key_restores_the_variant_and_its_words_fit_a_message(rules):
    assert rules_for(rules.key) == rules
    assert 0 < len(ENGLISH(rules.title)) <= 100
    assert ENGLISH(rules.summary).endswith(".")
    assert ENGLISH(rules.side(Seat.FIRST)) != ENGLISH(rules.side(Seat.SECOND))


@every_variant
def test_seats_alternate_until_there_is_a_result_and_no_move(rules):
    *live, end = positions = match(rules)
    assert [position.turn for position in positions] == [n % 2 for n in range(len(positions))]
    assert len(set(positions)) == len(positions) > 1
    assert all(
        rules.result(position) is None and ENGLISH(rules.prompt(position)) for position in live
    )
    assert rules.result(end) is not None
    with pytest.raises(PositionFinished):
        rules.play(end, rules.moves(rules.start())[0])


@every_variant
def test_just_the_listed_moves_are_legal_and_their_notation_reads_back(rules):
    listed = [rules.moves(position) for position in match(rules)]
    every_move = set().union(*listed)
    assert all(rules.read_move(str(move)) == move for move in every_move)
    for position, moves in list(zip(match(rules), listed, strict=True))[:4]:
        reached = {}
        for move in every_move:
            try:
                reached[move] = rules.play(position, move)
            except IllegalMove as refusal:
                assert str(refusal).endswith(".")
        assert sorted(reached) == sorted(moves)
        assert len(set(reached.values())) == len(moves)


@every_variant
def test_a_written_board_reads_back_with_the_same_moves(rules):
    taking = getattr(rules, "taking", None)
    options = {"rules": taking.rule_set, "last": taking.last} if taking else {}
    for position in match(rules):
        typed = {"board": rules.write_board(position), "limit": getattr(position, "limit", None)}
        read_rules, read = GAMES[rules.game].read_position(options | typed)
        assert read_rules.moves(read) == rules.moves(position)
        assert read_rules.fingerprint(read) == rules.fingerprint(position)
