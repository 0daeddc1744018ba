import re
import subprocess
import sys
from itertools import combinations_with_replacement
from random import Random

import pytest

from bot.engine.nim.solver import NimSolver
from bot.engine.nim.theorems import is_lost
from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.nim import NimMove, NimPosition, NimRules
from bot.games.players import Level
from bot.games.rules import Seat
from bot.games.taking import Last, RuleSet, Taking
from bot.text import ENGLISH
from tests.engine.tactix.oracle import TAKINGS, brute_force, name, reference, wins_by_seat

DEFAULT = GAMES["nim"].variant({}, Random(0))
FIBONACCI = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89]


def positions(taking, largest):
    """Under ``classic``, sets of piles; otherwise every pile up to ``largest`` with every limit."""
    if taking.rule_set is RuleSet.CLASSIC:
        few = combinations_with_replacement(range(9), 3)
        many = combinations_with_replacement(range(4), 5)
        return [NimPosition(piles) for piles in (*few, *many) if any(piles)]
    return [
        NimPosition((chips,), limit)
        for chips in range(1, largest + 1)
        for limit in (None, *(range(1, chips + 1) if taking.factor else ()))
        if limit or chips > 1 or not taking.factor
    ]


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_each_theorem_agrees_with_brute_force_up_to_100_chips(taking):
    rules = NimRules((100,), taking)
    solver, winning = NimSolver(rules), brute_force(rules)
    for position in positions(taking, 100):
        if position.limit in (None, 1, 2, 3, 5, 8):
            best, found = winning(position), solver.solve(position)
            assert set(found.best) == best
            assert found.value is (Value.WIN if best else Value.LOSS)
        if position.limit is None and taking.factor:
            # A limit only cuts off the larger takes, so the smallest winning one settles them all.
            chips = position.piles[0]
            free = winning(NimPosition((chips,), chips))
            least = min((move.take for move in free), default=chips + 1)
            for limit in range(1, chips + 1):
                assert is_lost(taking, NimPosition((chips,), limit)) == (limit < least)


@pytest.mark.parametrize("last", Last)
def test_boutons_theorem_agrees_with_brute_force_on_every_board(last):
    """Works up from the empty board: whatever one move turns into a lost position is won."""
    taking = Taking(RuleSet.CLASSIC, last)
    won = {(0,) * 5} if taking.misere else set()
    for piles in sorted(combinations_with_replacement(range(26), 5), key=sum):
        assert is_lost(taking, NimPosition(piles)) == (piles not in won), piles
        if piles not in won:
            for index, chips in enumerate(piles):
                others = piles[:index] + piles[index + 1 :]
                won.update(tuple(sorted((*others, more))) for more in range(chips + 1, 26))


@pytest.mark.parametrize(
    ("rule_set", "lost"),
    [
        (RuleSet.GAME_1, list(range(4, 101, 4))),
        (RuleSet.GAME_2, [2, 4, 8, 16, 32, 64]),
        (RuleSet.GAME_3, FIBONACCI[1:]),
    ],
)
def test_the_piles_that_the_first_player_loses(rule_set, lost):
    taking = Taking(rule_set, Last.WINS)
    assert [n for n in range(2, 101) if is_lost(taking, NimPosition((n,)))] == lost


def test_reference_positions_get_their_value_and_every_winning_move():
    for rules, position, value, best in reference("nim"):
        found = NimSolver(rules).solve(position)
        assert (found.value, set(map(str, found.best))) == (value, best)


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_a_finished_position_has_a_value_and_no_moves(taking):
    found = NimSolver(NimRules((5,), taking)).solve(NimPosition((0,), taking.limit_after(1)))
    assert (found.value, found.best) == (Value.WIN if taking.misere else Value.LOSS, ())


@pytest.mark.parametrize(
    ("level", "below"), [(Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM)]
)
def test_each_level_wins_most_matches_against_the_one_below(level, below):
    wins = wins_by_seat(DEFAULT, NimSolver(DEFAULT), level, below)
    assert sum(wins) >= 700
    assert min(wins) > 100, "the level below can be beaten from either seat"
    if level is Level.HARD:
        assert wins[Seat.FIRST] == 500


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_medium_beats_easy_under_every_rule_set(taking):
    rules = GAMES["nim"].variant({"rules": taking.rule_set, "last": taking.last}, Random(0))
    assert sum(wins_by_seat(rules, NimSolver(rules), Level.MEDIUM, Level.EASY, matches=100)) > 60


def check_win(taking, after, reason):
    """Asserts what the reason for a winning move states, and names its kind."""
    text, left = ENGLISH(reason.text), sum(after.piles)
    if stated := re.search(r"leaves (\d+)", text):
        assert int(stated[1]) == left
    if "take the last" in text:
        assert ("they take the last" in text) == taking.misere
    if parity := re.search(r"chips, an (odd|even) number", text):
        assert parity[1] == ("odd" if left % 2 else "even")
        assert max(after.piles) == 1 if "lone" in text else after.limit == 1
        return "parity"
    if not ENGLISH(reason.working):
        assert "last chip" in text and left == taking.misere
        return "last"
    if taking.rule_set is RuleSet.CLASSIC:
        lines = [
            list(map(int, re.findall(r"\d+", line)))
            for line in ENGLISH(reason.working).splitlines()
        ]
        places, *rows, counts = lines
        assert [row[0] for row in rows] == [chips for chips in after.piles if chips]
        for chips, *bits in rows:
            assert sum(bit * place for bit, place in zip(bits, places, strict=True)) == chips
        assert counts == [sum(column) for column in zip(*rows, strict=True)][1:]
        assert all(count % 2 == 0 for count in counts)
        sizes = sorted(row[0] for row in rows)
        assert ("matching pairs" in text) == (sizes[::2] == sizes[1::2])
        return "theorem"
    total, *terms = map(int, re.findall(r"\d+", ENGLISH(reason.working)))
    if taking.rule_set is RuleSet.GAME_1:
        assert total == left == terms[0] * terms[1] + sum(terms[2:])
        assert terms[1:] == [4, 1][: 1 + taking.misere]
        return "theorem"
    assert total == sum(terms) == left - taking.misere
    series = FIBONACCI if "Fibonacci" in text else [2**n for n in range(7)]
    assert ("Fibonacci" in text) == (taking.rule_set is RuleSet.GAME_3)
    assert all(t == max(n for n in series if n <= sum(terms[i:])) for i, t in enumerate(terms))
    smallest, most = map(int, re.search(r"smallest is (\d+).*most (\d+)", text).groups())
    assert smallest == min(terms) > most == after.limit
    return "theorem"


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_hard_keeps_every_win_and_what_it_states_is_true(taking):
    rules, rng = NimRules((100,), taking), Random(2)
    solver, winning, kinds = NimSolver(rules), brute_force(rules), set()
    for position in positions(taking, 24):
        move, best = solver.choose(position, Level.HARD, rng), winning(position)
        assert move in (best or rules.moves(position))
        for win in best:
            kinds.add(check_win(taking, rules.play(position, win), solver.explain(position, win)))
        if not best:
            text, after = ENGLISH(solver.explain(position, move).text), rules.play(position, move)
            counts = [len(winning(after)), len(rules.moves(after))]
            assert "lost" in text or "loses" in text
            assert list(map(int, re.findall(r"\d+", text))) == counts * (counts[0] < counts[1])
    assert kinds >= {"last", "theorem"}


def test_the_working_shows_the_binary_columns():
    working = ENGLISH(NimSolver(DEFAULT).explain(DEFAULT.start(), NimMove(0, 1)).working)
    assert working.splitlines() == [
        "        4  2  1",
        "a  2 =  0  1  0",
        "b  5 =  1  0  1",
        "c  7 =  1  1  1",
        "        2  2  2  count",
    ]


def test_the_widest_working_fits_a_phone():
    largest = [(NimPosition((25, 25, 24, 24, 1)), RuleSet.CLASSIC)] + [
        (NimPosition((chips,)), rule_set)
        for chips in range(2, 101)
        for rule_set in (RuleSet.GAME_2, RuleSet.GAME_3)
    ]
    widths = []
    for position, rule_set in largest:
        solver = NimSolver(NimRules(position.piles, Taking(rule_set, Last.WINS)))
        for move in solver.solve(position).best:
            widths += map(len, ENGLISH(solver.explain(position, move).working).splitlines())
    assert 20 < max(widths) <= 30


def test_a_losing_move_in_a_won_position_is_called_one():
    assert "loses" in ENGLISH(NimSolver(DEFAULT).explain(DEFAULT.start(), NimMove(0, 3)).text)


def test_nim_needs_no_numba():
    script = "import sys, bot.engine.nim.solver; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"
