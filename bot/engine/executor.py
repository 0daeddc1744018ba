"""Runs the solvers off the event loop, in lanes, so a long search holds up no cheap one."""

import asyncio
import gc
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from threading import Thread
from typing import Any, TypeVar

from bot.domain.players import Level
from bot.engine.solver import AnySolver
from bot.engine.solvers import Solvers, family
from bot.games.rules import AnyRules

T = TypeVar("T")

_QUICK_THREADS = 2


class Lane(StrEnum):
    QUICK = "quick"
    SHALLOW = "shallow"
    """Easy and Medium where Hard would be slow, and making puzzles: no deep search."""
    LONG = "long"


class Executor:
    def __init__(
        self, solvers: Solvers, long_threads: int, timed: Callable[[Lane, float], None]
    ) -> None:
        self.solvers = solvers
        self.waiting = dict.fromkeys(Lane, 0)
        """Jobs that are queued or running."""
        self._timed = timed
        self._imported: set[str] = set()
        self._pools = {
            Lane.QUICK: ThreadPoolExecutor(_QUICK_THREADS, "quick-search"),
            Lane.SHALLOW: ThreadPoolExecutor(_QUICK_THREADS, "shallow-search"),
            Lane.LONG: ThreadPoolExecutor(long_threads, "long-search"),
        }

    async def solve(
        self,
        rules: AnyRules,
        position: Any,
        work: Callable[[AnySolver], T],
        level: Level = Level.HARD,
    ) -> T:
        """``work`` may ask about ``position`` and what follows, looking as deep as ``level``."""
        if family(rules) not in self._imported:  # An import would stall the event loop.
            await asyncio.to_thread(self.solvers.solver, rules)
            self._imported.add(family(rules))
        solver = self.solvers.solver(rules)
        lane = Lane.LONG if level is Level.HARD else Lane.SHALLOW
        return await self.run(
            Lane.QUICK if solver.is_quick(position) else lane, lambda: work(solver)
        )

    async def run(self, lane: Lane, work: Callable[[], T]) -> T:
        def timed_work() -> T:
            began = time.perf_counter()
            try:
                return work()
            finally:
                self._timed(lane, time.perf_counter() - began)

        self.waiting[lane] += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pools[lane], timed_work)
        finally:
            self.waiting[lane] -= 1

    def warm_up(self) -> None:
        """In a thread of its own, so that it neither fills a lane nor delays the exit."""

        def load() -> None:
            self.solvers.warm_up()
            gc.freeze()  # A full collection would walk all that is loaded, and stall for 0.2 s.

        Thread(target=load, name="warm-up", daemon=True).start()

    def close(self) -> None:
        """Drops the queue. A search that has begun runs on to its budget."""
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)
