from itertools import islice
from random import Random

import pytest

from bot.engine import books
from bot.engine.ntt.build_starts import find
from bot.engine.ntt.starts import read_starts
from bot.engine.solvers import Solvers
from bot.engine.starts import Start, fresh_start, start_key, winnable_start
from bot.games import GAMES, rules_for
from bot.games.analysis import Value
from bot.games.grid import images
from bot.games.rules import Seat, replay

RULE_SETS = ["classic", "game-1", "game-2", "game-3"]
every_taking = pytest.mark.parametrize(
    "options",
    [{"rules": rules, "last": last} for rules in RULE_SETS for last in ("wins", "loses")],
    ids=lambda options: "-".join(options.values()),
)


@pytest.fixture(scope="module")
def solvers():
    return Solvers()


def variant(game, **options):
    return GAMES[game].variant(options, Random(0))


def opened(start):
    rules = rules_for(start.variant)
    return rules, replay(rules, [rules.read_move(move) for move in start.moves])[-1]


def longest_runs_win(solver, position):
    scores = solver.score(position)
    longest = max(move.length for move in scores)
    return [value is Value.WIN for move, value in scores.items() if move.length == longest]


def typed_key(game, board, **options):
    return start_key(*GAMES[game].read_position({"board": board, **options}))


@pytest.mark.parametrize(("size", "placed", "samples"), [(3, {1, 2, 3}, 60), (4, {4}, 3)])
def test_an_ntt_start_is_a_proved_draw_in_which_most_moves_lose(solvers, size, placed, samples):
    rng = Random(1)
    for _ in range(samples):
        rules, position = opened(fresh_start(solvers, variant("ntt", size=size), rng, ()))
        solver = solvers.solver(rules)
        assert rules.size == size
        assert position.placed in placed
        assert solver.solve(position).value is Value.DRAW
        if size == 3:
            scores = list(solver.score(position).values())
            assert 2 * scores.count(Value.LOSS) >= len(scores)


@pytest.mark.parametrize("seat", list(Seat))
@pytest.mark.parametrize(("size", "samples"), [(3, 40), (4, 6)])
def test_a_winnable_ntt_start_is_won_but_not_at_once(solvers, size, samples, seat):
    rng = Random(2)
    for _ in range(samples):
        start, given = winnable_start(solvers, variant("ntt", size=size), seat, rng, ())
        rules, position = opened(start)
        assert given is position.turn is seat
        assert solvers.solver(rules).solve(position).value is Value.WIN
        assert not any(rules.result(rules.play(position, move)) for move in rules.moves(position))


@pytest.mark.parametrize(("size", "count", "value"), [(3, 2, Value.DRAW), (4, 6, Value.WIN)])
def test_the_builder_finds_what_the_book_holds(size, count, value):
    found = list(islice(find(size, count, value), 10))
    assert [read_starts(books.FOLDER).get(board) for board in found] == [value] * 10


def test_a_missing_book_of_starts_is_named(tmp_path):
    with pytest.raises(RuntimeError, match=r"ntt-starts\.book"):
        read_starts(tmp_path)


@every_taking
def test_neither_greed_nor_a_mirror_wins_a_tactix_start(solvers, options):
    asked, rng = variant("tactix", **options), Random(3)
    for _ in range(4):
        rules, position = opened(fresh_start(solvers, asked, rng, ()))
        assert rules.taking == asked.taking
        assert rules.shape.rows <= 4
        assert rules.shape.columns <= 5
        assert 13 <= position.chips.bit_count() <= 16
        for left in [position, *(rules.play(position, move) for move in rules.moves(position))]:
            assert len(set(images(left.chips))) == 8
        solver = solvers.solver(rules)
        if solver.solve(position).value is Value.WIN:
            assert not any(longest_runs_win(solver, position))
        else:
            turns = [rules.play(position, move) for move in rules.moves(position)]
            assert 3 * sum(not all(longest_runs_win(solver, turn)) for turn in turns) >= len(turns)


@every_taking
@pytest.mark.parametrize("seat", list(Seat))
@pytest.mark.parametrize(
    ("game", "size"),
    [
        ("tactix", {"board": "1x2"}),
        ("tactix", {"board": "6x6"}),
        ("nim", {"piles": "2"}),
        ("nim", {"piles": "25"}),
    ],
)
def test_a_winnable_start_is_won_for_the_seat(solvers, game, size, seat, options):
    asked = variant(game, **size, **options)
    rules, position = opened(winnable_start(solvers, asked, seat, Random(4), ())[0])
    assert rules.taking == asked.taking
    assert (position.chips.bit_count() if game == "tactix" else sum(position.piles)) >= 9
    value = solvers.solver(rules).solve(position).value
    assert value is (Value.WIN if seat is position.turn else Value.LOSS)


def test_with_no_seat_asked_for_both_turn_up(solvers):
    rng = Random(5)
    assert {winnable_start(solvers, variant("nim"), None, rng, ())[1] for _ in range(20)} == {*Seat}


@pytest.mark.parametrize(
    ("options", "count", "sizes"),
    [
        ({"piles": "1 1"}, 3, range(1, 10)),
        ({"piles": "20 21 22 23 25"}, 5, range(1, 26)),
        ({"rules": "game-3", "piles": "60"}, 1, range(40, 81)),
    ],
)
def test_fresh_piles_keep_the_scale_and_have_nine_chips(solvers, options, count, sizes):
    rng = Random(6)
    for _ in range(50):
        piles = rules_for(fresh_start(solvers, variant("nim", **options), rng, ()).variant).piles
        assert len(piles) == count
        assert set(piles) <= set(sizes)
        assert sum(piles) >= 9


@pytest.mark.parametrize("game", GAMES)
def test_recent_starts_and_their_images_do_not_come_again(solvers, game):
    recent = []
    for _ in range(12):
        recent.append(fresh_start(solvers, variant(game), Random(7), recent))
    assert len({start_key(*opened(start)) for start in recent}) == 12


def test_an_image_of_a_recent_start_is_avoided(solvers):
    first = fresh_start(solvers, variant("nim"), Random(8), ())
    rules, _, piles = first.variant.rpartition(":")
    image = Start(f"{rules}:{','.join(reversed(piles.split(',')))}")
    assert fresh_start(solvers, variant("nim"), Random(8), [image]) != first


def test_a_player_who_has_seen_every_start_gets_one_again(solvers):
    every = [Start(f"nim:game-1:wins:{size}") for size in range(2, 101)]
    assert fresh_start(solvers, variant("nim", rules="game-1"), Random(9), every) in every


def test_symmetric_images_share_a_key():
    assert typed_key("ntt", ". 1 ./. . ./. . 2") == typed_key("ntt", ". . ./. . 9/8 . .")
    assert typed_key("tactix", "ooo/o..") == typed_key("tactix", ".oo/..o/..o")
    assert typed_key("nim", "3 5 7") == typed_key("nim", "7 0 3 5")


def test_other_boards_rules_endings_and_limits_have_other_keys():
    keys = [
        typed_key("nim", "20"),
        typed_key("nim", "21"),
        typed_key("nim", "20", last="loses"),
        typed_key("nim", "20", rules="game-2"),
        typed_key("nim", "20", rules="game-2", limit=2),
    ]
    assert len(set(keys)) == len(keys)


def test_stored_keys_keep_their_form():
    keys = [
        typed_key("ntt", ". 1 ./. . ./. . ."),
        typed_key("tactix", "4x4"),
        typed_key("nim", "9"),
    ]
    assert keys == ["7237ece92755f91a", "e8d23f323975149c", "9e1125f2e44b7b95"]


@pytest.mark.parametrize("rules", ["game-2", "game-3"])
def test_a_fresh_pile_is_not_won_by_taking_all_but_the_losing_chip(solvers, rules):
    asked, rng = variant("nim", rules=rules, last="loses", piles="2"), Random(10)
    for _ in range(20):
        fresh, position = opened(fresh_start(solvers, asked, rng, ()))
        assert fresh.most(position) < position.piles[0] - 1
