"""Solves the large boards in a process of its own, so that only it ever loads numba.

The process starts at the first question and ends when idle, which gives all its memory back. It
holds nothing but tables, so a question that its end cuts short is just put to a new one.
Questions and answers are pickled, on its standard input and output.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from logging.handlers import QueueHandler
from queue import SimpleQueue
from random import Random
from threading import Event, Lock, Thread
from typing import Any

from bot.engine.engines import ENGINES
from bot.engine.solver import AnySolver
from bot.engine.solvers import Solvers
from bot.games.players import Level
from bot.games.rules import AnyRules

IDLE = 300.0
"""Seconds. The process ends after one to two such spells with no question."""
_TRIES = 3
_MOST_THREADS = 1024
"""More than the executor has, so that only it decides who waits."""

log = logging.getLogger(__name__)


class WorkerEnded(RuntimeError):
    pass


class SolversWithWorker(Solvers):
    """For a process that runs for long."""

    def __init__(self, memory_mb: int) -> None:
        super().__init__(memory_mb)
        self._memory_mb = memory_mb
        self._starting = Lock()
        self.worker: Worker | None = None

    def solver(self, rules: AnyRules) -> AnySolver:
        return _Routed(self, rules, super().solver(rules))

    def ask(self, rules: AnyRules, method: str, *arguments: Any) -> Any:
        for _ in range(_TRIES - 1):
            with suppress(WorkerEnded):
                return self._running().ask(rules, method, arguments)
        return self._running().ask(rules, method, arguments)

    def _running(self) -> "Worker":
        with self._starting:
            if self.worker is None or self.worker.ended:
                self.worker = Worker(self._memory_mb)
            return self.worker


class _Routed:
    """A ``Solver`` that answers by itself whatever needs no compiled code."""

    def __init__(self, solvers: SolversWithWorker, rules: AnyRules, here: AnySolver) -> None:
        self._solvers = solvers
        self._rules = rules
        self._here = here
        self._engine = ENGINES[rules.game]

    def is_quick(self, position: Any) -> bool:
        if not self._engine.is_large(position):
            return self._here.is_quick(position)
        worker = self._solvers.worker
        return bool(worker and self._rules.game in worker.ready and self._engine.is_late(position))

    def solve(self, position: Any) -> Any:
        return self._call("solve", position)

    def score(self, position: Any) -> Any:
        return self._call("score", position)

    def choose(self, position: Any, level: Level, rng: Random) -> Any:
        if level is not Level.HARD or not self._engine.is_large(position):
            return self._here.choose(position, level, rng)
        return self._call("choose", position, level, Random(rng.getrandbits(64)))

    def explain(self, position: Any, move: Any) -> Any:
        return self._call("explain", position, move)

    def _call(self, method: str, position: Any, *more: Any) -> Any:
        if self._engine.is_large(position):
            return self._solvers.ask(self._rules, method, position, *more)
        return getattr(self._here, method)(position, *more)


class Worker:
    """One process, from its start to its end. Any number of threads may ask it at once."""

    def __init__(self, memory_mb: int) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(memory_mb), str(IDLE)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for the bot, whose end is also this one's.
        )
        self.ended = False
        self.ready: set[str] = set()
        """The games whose compiled code it has loaded."""
        self._waiting: dict[int, Future[Any]] = {}
        self._numbers = count()
        self._lock = Lock()
        Thread(target=self._listen, name="worker", daemon=True).start()

    def ask(self, rules: AnyRules, method: str, arguments: tuple[Any, ...]) -> Any:
        assert self.process.stdin
        number, answer = next(self._numbers), Future[Any]()
        question = pickle.dumps((number, rules, method, arguments))
        with self._lock, suppress(OSError):  # If it has just ended, the listener says so.
            if self.ended:
                raise WorkerEnded
            self._waiting[number] = answer
            self.process.stdin.write(question)
            self.process.stdin.flush()
        return answer.result()

    def _listen(self) -> None:
        assert self.process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                match pickle.load(self.process.stdout):
                    case logging.LogRecord() as record:
                        logging.getLogger(record.name).handle(record)
                    case number, Exception() as error:
                        self._waiting.pop(number).set_exception(error)
                    case number, result, ready:
                        self.ready |= ready
                        self._waiting.pop(number).set_result(result)
        with self._lock, suppress(OSError), self.process:
            self.ended, self.ready = True, set()
        if code := self.process.wait():
            log.warning("The solver of the large boards ended with code %d.", code)
        for answer in self._waiting.values():
            answer.set_exception(WorkerEnded())


def _serve(memory_mb: int, idle: float) -> None:
    solvers, said = Solvers(memory_mb), SimpleQueue[Any]()
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    in_hand: set[int] = set()
    used = Event()

    def answer(number: int, rules: AnyRules, method: str, arguments: tuple[Any, ...]) -> None:
        try:
            solver = solvers.solver(rules)
            result = getattr(solver, method)(*arguments)
            said.put((number, result, {rules.game} if solver.is_quick(arguments[0]) else set()))
        except Exception as error:  # Not every error can be pickled.
            log.exception("The solver of the large boards failed.")
            said.put((number, RuntimeError(repr(error))))
        used.set()
        in_hand.remove(number)

    def speak() -> None:
        try:
            while True:
                pickle.dump(said.get(), output)
                output.flush()
        finally:
            os._exit(1)

    def end_when_idle() -> None:
        used.wait()
        while used.is_set() or in_hand:
            used.clear()
            time.sleep(idle)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions.
    logging.getLogger().addHandler(QueueHandler(said))
    for chore in (speak, end_when_idle):
        Thread(target=chore, daemon=True).start()
    pool = ThreadPoolExecutor(_MOST_THREADS)
    try:
        while True:
            question = pickle.load(sys.stdin.buffer)
            in_hand.add(question[0])
            pool.submit(answer, *question)
    finally:
        os._exit(0)  # The bot has gone, so no search is worth finishing.


if __name__ == "__main__":
    _serve(int(sys.argv[1]), float(sys.argv[2]))
