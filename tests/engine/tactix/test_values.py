from random import Random

import pytest

from bot.engine.tactix.insight import Foresight, is_mirrored, wins_by_theorem
from bot.engine.tactix.table import Table
from bot.games.analysis import Value
from bot.games.grid import cells_of, chips_of, runs
from bot.games.notation import Cell
from bot.games.shapes import read_shape
from bot.games.tactix import TactixPosition
from bot.games.taking import WITHOUT_DICE, Last, RuleSet, Taking
from tests.engine.tactix.oracle import TAKINGS, brute_force, name, reference, some_chips, tactix

GAME_1 = Taking(RuleSet.GAME_1, Last.WINS)


def subsets(chips):
    found = [0]
    for cell in cells_of(chips):
        found += [subset | chips_of([cell]) for subset in found]
    return found


def half_turn(chips, rows, columns):
    return chips_of(Cell(rows - 1 - row, columns - 1 - column) for row, column in cells_of(chips))


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
@pytest.mark.parametrize("board", ["3x3", "oooooo/.o..o.", "o./oo/o./o./o./oo"])
def test_every_position_agrees_with_the_slow_solver(engine, board, taking):
    rules = tactix(board, taking)
    solver, winning = engine.solver(rules), brute_force(rules)
    limits = [None, 1, 2, 3, 4, 5, 6] if taking.factor else [None]
    rng = Random(1)
    for chips in subsets(rules.shape.chips)[1:]:
        limit = rng.choice(limits) if chips.bit_count() > 1 else limits[-1]
        position = TactixPosition(chips, limit)
        expected, found = winning(position), solver.solve(position)
        assert set(found.best) == expected
        assert found.value is (Value.WIN if expected else Value.LOSS)
        assert set(filter(Foresight(taking, chips).wins, rules.moves(position))) == expected
        for move in rules.moves(position):
            assert wins_by_theorem(taking, chips, move) in (None, move in expected)


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_small_subsets_of_a_large_table_agree_with_the_slow_solver(taking):
    rules, rng = tactix("4x6", taking), Random(2)
    table, winning = Table(taking, rules.shape.chips), brute_force(rules)
    for _ in range(12):
        line = rng.choice([run for run in runs(rules.shape.chips) if run.length > 3])
        chips = line.chips | some_chips(4, rng, rules.shape.chips)
        moves = rules.moves(TactixPosition(chips))
        found = {
            move for move, wins in zip(moves, table.winning(chips, moves), strict=True) if wins
        }
        assert found == winning(TactixPosition(chips))


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_a_finished_position_has_a_value_and_no_moves(engine, taking):
    solver, empty = engine.solver(tactix("3x3", taking)), TactixPosition(0, taking.limit_after(1))
    assert solver.solve(empty).value is (Value.WIN if taking.misere else Value.LOSS)
    assert solver.solve(empty).best == ()
    assert solver.score(empty) == {}


def test_reference_positions_get_their_value_and_every_winning_move(engine):
    for rules, position, value, best in reference("tactix"):
        found = engine.solver(rules).solve(position)
        assert (found.value, set(map(str, found.best))) == (value, best)


def test_6x6_reference_positions_get_their_value_and_a_winning_move(engine):
    for rules, position, value, best in reference("tactix-6x6"):
        found = engine.solver(rules).solve(position)
        assert found.value == value
        assert set(map(str, found.best)) <= best
        assert bool(found.best) == bool(best)


@pytest.mark.parametrize("chips", [30, 31, 33])
def test_every_move_is_scored_on_both_sides_of_the_edge_of_the_book(engine, chips):
    rules, position, _, best = next(
        line for line in reference("tactix-6x6") if line[1].chips.bit_count() == chips
    )
    assert engine.solver(rules).score(position) == {
        move: Value.WIN if str(move) in best else Value.LOSS for move in rules.moves(position)
    }


@pytest.mark.parametrize(
    ("board", "rule_set", "value", "counts"),
    [
        ("3x3", RuleSet.CLASSIC, Value.WIN, (88, 89)),
        ("4x4", RuleSet.CLASSIC, Value.LOSS, (8_380, 8_568)),
        ("4x4", RuleSet.GAME_1, Value.LOSS, (9_848, 9_872)),
        ("5x5", RuleSet.CLASSIC, Value.WIN, (3_212_864, 3_177_421)),
        ("5x5", RuleSet.GAME_1, Value.WIN, (3_974_324, 3_976_523)),
    ],
)
def test_the_known_winners_and_counts_of_lost_positions(engine, board, rule_set, value, counts):
    for last, count in zip((Last.WINS, Last.LOSES), counts, strict=True):
        rules = tactix(board, Taking(rule_set, last))
        assert Table(rules.taking, rules.shape.chips).count_lost() == count
        assert engine.solver(rules).solve(rules.start()).value is value


@pytest.mark.parametrize("rule_set", WITHOUT_DICE)
@pytest.mark.parametrize("side", [2, 3, 4, 5])
def test_mirroring_beats_every_line_of_play_on_a_square(side, rule_set):
    rules = tactix(f"{side}x{side}", Taking(rule_set, Last.WINS))
    start = rules.start()
    if side % 2:
        start = rules.play(start, rules.read_move(str(Cell(side // 2, side // 2))))
    by_chips = {run.chips: run for run in runs(rules.shape.chips)}
    image = {run: by_chips[half_turn(chips, side, side)] for chips, run in by_chips.items()}
    # A move and its image lead to the same position, so one of each pair is enough.
    pending, seen = [start], {start}
    while pending:
        position = pending.pop()
        if not position.chips:
            assert rules.result(position).winner is start.turn.other
        for move in rules.moves(position):
            if move <= image[move]:
                answered = rules.play(rules.play(position, move), image[move])
                if answered not in seen:
                    seen.add(answered)
                    pending.append(answered)
    assert any(not position.chips for position in seen)


def test_no_run_on_6x6_meets_its_image_so_mirroring_never_runs_out_of_moves():
    full = read_shape("6x6").chips
    assert not any(run.chips & half_turn(run.chips, 6, 6) for run in runs(full))
    assert is_mirrored(full)


@pytest.mark.parametrize("board", ["4x4", "3x5", "2x6"])
def test_a_mirror_is_recognised_exactly_where_it_is_a_strategy(board):
    for chips in subsets(read_shape(board).chips)[1:]:
        bits = f"{chips:b}".rstrip("0")
        if bits != bits[::-1]:
            assert not is_mirrored(chips)
            continue
        rows, columns = zip(*cells_of(chips), strict=True)
        box = min(rows) + max(rows) + 1, min(columns) + max(columns) + 1
        works = half_turn(chips, *box) == chips and not any(
            run.chips & half_turn(run.chips, *box) for run in runs(chips)
        )
        assert is_mirrored(chips) == works


def test_mirroring_is_no_misere_strategy(engine):
    rules = tactix("o.o", Taking(RuleSet.CLASSIC, Last.LOSES))
    assert is_mirrored(rules.shape.chips)
    assert engine.solver(rules).solve(rules.start()).value is Value.WIN


def test_the_multiple_of_four_rule_fails_on_the_grid(engine):
    apart, twelve = tactix("o.o", GAME_1), tactix("3x4", GAME_1)
    assert engine.solver(apart).solve(apart.start()).value is Value.LOSS
    assert twelve.read_move("b2-c2") in engine.solver(twelve).solve(twelve.start()).best

    table = Table(GAME_1, read_shape("4x4").chips)
    positions = subsets(table.chips)
    lost = table.lost(table.index(positions))
    rule = [chips.bit_count() % 4 == 0 for chips in positions]
    assert (lost != rule).sum() == 19_920
