import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest
from numba.core.compiler_lock import global_compiler_lock

from bot.engine.ntt import kernel
from bot.engine.ntt.book import Book
from bot.engine.solvers import Solvers
from bot.games.players import Level
from tests.engine.ntt.oracle import LARGE, SMALL, positions

MIB = 2**20


def use(solver, position):
    solver.solve(position)
    solver.score(position)
    for level in Level:
        solver.explain(position, solver.choose(position, level, Random(0)))


def test_finding_a_solver_and_asking_if_it_is_quick_loads_no_numba():
    script = (
        "import sys; from bot.engine.ntt.solver import create; from bot.games.ntt import NttRules;"
        "quick = create(2**28)(NttRules(3)).is_quick(NttRules(3).start());"
        "print(quick, 'numba' in sys.modules, 'numpy' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["False"] * 3


def test_all_of_3x3_is_quick_once_warm_and_the_end_of_4x4_once_it_has_been_asked():
    solvers = Solvers(64)
    late = positions(LARGE, 10, 6)[0]
    solvers.solver(SMALL).analyst()
    assert solvers.solver(SMALL).is_quick(SMALL.start())
    assert not solvers.solver(LARGE).is_quick(late)
    solvers.solver(LARGE).solve(late)
    assert solvers.solver(LARGE).is_quick(late)
    assert not solvers.solver(LARGE).is_quick(positions(LARGE, 6, 6)[0])


def test_3x3_answers_while_4x4_is_loading_and_the_compiler_is_busy(monkeypatch):
    reading, finished = Event(), Event()

    def stall(path):
        with global_compiler_lock:
            reading.set()
            assert finished.wait(30)
        return Book({})

    monkeypatch.setattr(Book, "read", stall)
    solvers = Solvers(64)
    solvers.solver(SMALL).analyst()
    with ThreadPoolExecutor(1) as pool:
        warming = pool.submit(solvers.solver(LARGE).analyst)
        assert reading.wait(120)
        assert solvers.solver(SMALL).is_quick(SMALL.start())
        for position in (SMALL.start(), *positions(SMALL, 8, 3)):
            use(solvers.solver(SMALL), position)
        finished.set()
        warming.result()


def test_each_kernel_is_compiled_just_once(large):
    use(large, positions(LARGE, 7, 9)[1])
    assert len(kernel.reaches.signatures) == len(kernel.rate_moves.signatures) == 1


@pytest.mark.parametrize("memory", [64 * MIB, 128 * MIB])
def test_many_matches_stay_within_a_quarter_of_the_memory_cap(ntt_solvers, memory):
    ntt_solvers.solver(LARGE).analyst()  # The compiler's own memory is no table.
    games = [(SMALL, p) for p in positions(SMALL, 3, 12)]
    games += [(LARGE, p) for p in positions(LARGE, 7, 9)]
    tracemalloc.start()
    try:
        solvers = Solvers(memory // MIB)
        solvers.solver(SMALL).analyst()
        solvers.solver(LARGE).analyst()
        tracemalloc.reset_peak()  # Nor is the buffer in which xz unpacks the book.
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda game: use(solvers.solver(game[0]), game[1]), games))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert memory / 8 < peak <= memory / 4
