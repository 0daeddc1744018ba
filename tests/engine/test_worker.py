"""The process that solves the large boards."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from bot.engine import worker
from bot.engine.worker import SolversWithWorker, WorkerEnded
from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.players import Level
from tests.engine.ntt.oracle import LARGE, positions

FIVE, SIX = (GAMES["tactix"].variant({"board": board}, Random(0)) for board in ("5x5", "6x6"))


@pytest.fixture
def apart():
    made = SolversWithWorker(64)
    yield made
    made.worker.process.kill()


def kill_on_hearing(monkeypatch, times):
    """The process dies with the question unanswered."""

    def dumps(question):
        if len(killed) < times:
            killed.append(started[-1])
            started[-1].process.kill()
        return real(question)

    killed, started, real, make = [], [], pickle.dumps, worker.Worker
    monkeypatch.setattr(worker, "Worker", lambda mb: started.append(make(mb)) or started[-1])
    monkeypatch.setattr(pickle, "dumps", dumps)
    return killed


def test_it_answers_many_threads_as_this_process_would_and_outlives_an_error(apart, solvers):
    def ask(solvers, rules, position):
        solver = solvers.solver(rules)
        solution = solver.solve(position)
        move = (solution.best or rules.moves(position))[0]
        return solution, solver.score(position), solver.explain(position, move)

    cases = [(FIVE, FIVE.start()), *((LARGE, p) for p in positions(LARGE, 10, 6))]
    assert not any(apart.solver(rules).is_quick(position) for rules, position in cases)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda case: ask(apart, *case), cases))
    assert found == [ask(solvers, *case) for case in cases]
    assert all(apart.solver(rules).is_quick(position) for rules, position in cases)
    assert not any(apart.solver(rules).is_quick(rules.start()) for rules in (LARGE, SIX))

    first = apart.worker
    with pytest.raises(RuntimeError, match="AttributeError"):
        apart.solver(FIVE).explain(FIVE.start(), None)
    move = apart.solver(FIVE).choose(FIVE.start(), Level.HARD, Random(0))
    assert found[0][1][move] is Value.WIN and apart.worker is first

    first.process.stdin.close()  # As when the bot is killed.
    assert first.process.wait(60) == 0


def test_a_question_outlives_a_crash(apart, monkeypatch, caplog):
    killed = kill_on_hearing(monkeypatch, times=1)
    assert apart.solver(SIX).solve(SIX.start()).value is Value.LOSS
    assert apart.worker not in killed and "ended with code" in caplog.text


def test_a_worker_that_always_crashes_is_an_error_and_the_small_boards_go_on(apart, monkeypatch):
    killed = kill_on_hearing(monkeypatch, times=99)
    with pytest.raises(WorkerEnded):
        apart.solver(SIX).solve(SIX.start())
    four = GAMES["tactix"].variant({}, Random(0))
    assert len(killed) == 3 and apart.solver(SIX).solve(four.start()).exact


def test_it_ends_when_idle_and_the_next_question_starts_another(apart, monkeypatch):
    monkeypatch.setattr(worker, "IDLE", 0.2)
    answer, first = apart.solver(SIX).solve(SIX.start()), apart.worker
    assert first.process.wait(60) == 0
    assert apart.solver(SIX).solve(SIX.start()) == answer and apart.worker is not first
