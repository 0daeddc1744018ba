import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import psutil
import pytest

from bot.engine.solvers import Solvers
from bot.engine.tactix import cache
from bot.engine.tactix.solver import create
from bot.engine.tactix.table import Table, table_size
from bot.games.analysis import Value
from bot.games.tactix import Tactix, TactixPosition
from bot.games.taking import Last, RuleSet, Taking
from tests.engine.tactix.oracle import TAKINGS, name, reference, some_chips, tactix

MIB = 2**20
CLASSIC = Taking(RuleSet.CLASSIC, Last.WINS)


def warm_up(engine):
    rules = Tactix().variant({}, Random(0))
    engine.solver(rules).solve(rules.start())


def growth_on_many_threads():
    Table(CLASSIC, 2**21 - 1)  # Compiling takes memory too, but is no table.
    rng, small = Random(7), Solvers(64)
    work = [
        (small.solver(tactix("6x6", taking)), TactixPosition(some_chips(count, rng)))
        for taking in TAKINGS
        for count in (20, 24, 25, 25 if taking.factor else 27)
    ]
    rng.shuffle(work)
    process = psutil.Process()
    resident = [process.memory_info().rss]

    def measured_table(taking, chips):
        table = Table(taking, chips)
        resident.append(process.memory_info().rss)
        return table

    cache.Table = measured_table
    warm_up(small)
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda job: job[0].solve(job[1]), work))
    assert all(solution.exact for solution in found)
    return max(resident) - resident[0]


def test_many_threads_stay_within_three_quarters_of_the_cap():
    # In a process of its own, since what earlier tests left in this one moves its size too.
    script = "from tests.engine.tactix.test_memory import *; print(growth_on_many_threads())"
    growth = int(subprocess.check_output([sys.executable, "-c", script]))
    # Beside the tables, each thread has a stack and a heap of its own.
    assert 16 * MIB < growth <= 48 * MIB + 6 * MIB


def test_the_smallest_cap_still_scores_every_move_where_no_one_table_fits():
    rules, position, _, best = next(
        line for line in reference("tactix-6x6") if line[1].chips.bit_count() == 29
    )
    assert Solvers(64).solver(rules).score(position) == {
        move: Value.WIN if str(move) in best else Value.LOSS for move in rules.moves(position)
    }


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_with_too_little_memory_values_are_unknown_but_never_wrong(engine, taking):
    # Game 2 is settled by parity alone on every other number of chips.
    rules = tactix("ooooo./oooooo/ooooo./" + ("ooo..." if taking.misere else "oooo.."), taking)
    truth = engine.solver(rules).score(rules.start())
    found = create(table_size(taking, rules.shape.chips) // 4)(rules).score(rules.start())
    assert all(found[move] in (truth[move], Value.UNKNOWN) for move in truth)
    assert Value.UNKNOWN in found.values()
    assert set(found.values()) != {Value.UNKNOWN}


def test_one_table_answers_the_rest_of_the_match_and_large_ones_do_not_push_it_out():
    small, rng = Solvers(64), Random(8)
    rules = tactix("5x5", CLASSIC)
    solver, later = small.solver(rules), rules.play(rules.start(), rules.read_move("a1"))
    assert not solver.is_quick(later)
    solver.solve(later)
    assert solver.is_quick(rules.start())
    for _ in range(5):
        small.solver(tactix("6x6", CLASSIC)).solve(TactixPosition(some_chips(26, rng)))
    assert solver.is_quick(later)


def test_a_quick_call_does_not_wait_for_a_long_build(monkeypatch):
    fresh, building, release = Solvers(256), Event(), Event()
    warm_up(fresh)

    def held_table(taking, chips):
        if chips.bit_count() > 20:
            building.set()
            assert release.wait(30)
        return Table(taking, chips)

    monkeypatch.setattr(cache, "Table", held_table)
    large, small = tactix("5x5", CLASSIC), tactix("4x4", CLASSIC)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(fresh.solver(large).solve, large.start())
        assert building.wait(30)
        assert not fresh.solver(large).is_quick(large.start())
        assert fresh.solver(small).is_quick(small.start())
        assert fresh.solver(small).solve(small.start()).value is Value.LOSS
        release.set()
        assert slow.result().value is Value.WIN


def test_a_large_board_is_not_quick_at_first_and_asking_does_not_load_numba():
    script = """
import sys
from bot.engine.solvers import Solvers
from bot.games import GAMES
rules = GAMES["tactix"].variant({"board": "5x5"}, None)
print(Solvers().solver(rules).is_quick(rules.start()), "numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False", b"False"]
