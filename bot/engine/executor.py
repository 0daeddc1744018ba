"""Shares out all heavy work, which runs in threads so that the event loop stays free.

Each lane has threads of its own, so a long search holds up no cheap one. Whoever serves an
interaction does so inside ``Executor.serving``, and the jobs that it starts count as that
person's. Any other job is the bot's own, and is never refused.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from bot.engine.solver import AnySolver
from bot.engine.solvers import Solvers
from bot.engine.turns import SPARE_THREADS, THE_BOT, Asker, Turn, Turns
from bot.engine.upkeep import Upkeep
from bot.games.analysis import Value
from bot.games.errors import Refusal
from bot.games.players import Level
from bot.games.rules import AnyRules
from bot.text import msg, plural

T = TypeVar("T")

REQUESTS_A_PERSON = 4
WAITING_A_SERVER = 32
WAITING_IN_ALL = 256
"""Like the limit of a server, it holds for each lane, and does not count moves."""
_QUICK_THREADS = 2


class Lane(StrEnum):
    QUICK = "quick"
    SHALLOW = "shallow"
    """Easy and Medium where Hard would be slow, puzzles, pictures and exports: no deep search."""
    LONG = "long"


class AskedTooMuch(Refusal):
    template = plural(
        "I am still working on {count} request of yours; ask again when it is answered.",
        "I am still working on {count} requests of yours; ask again when they are answered.",
        REQUESTS_A_PERSON,
    )


class TooBusy(Refusal):
    template = msg("Too many requests are waiting for me just now; ask again in a minute.")


@dataclass(slots=True)
class _Request:
    asker: Asker
    task: asyncio.Task[Any] | None
    """``None`` once it has been answered."""
    must_finish: Callable[[], bool]
    began: Callable[[], None]
    lanes: set[Lane] = field(default_factory=set)
    """Those that have let it in, so that it is not refused half-way through its jobs there."""


@dataclass(slots=True)
class _Job:
    work: Callable[[], Any]
    key: Hashable
    begun: asyncio.Future[asyncio.Future[Any]]
    """Gives the future of the result, once the job has its thread."""
    waiters: int = 0


_request: ContextVar[_Request | None] = ContextVar("request", default=None)


class Executor:
    def __init__(
        self, solvers: Solvers, long_threads: int, timed: Callable[[Lane, float], None]
    ) -> None:
        self.solvers = solvers
        self._timed = timed
        self._imported: set[str] = set()
        threads = dict.fromkeys(Lane, _QUICK_THREADS) | {Lane.LONG: long_threads}
        self._pools = {
            lane: ThreadPoolExecutor(threads[lane] + SPARE_THREADS, f"{lane}-search")
            for lane in Lane
        }
        self._turns = {lane: Turns[_Job](threads[lane]) for lane in Lane}
        self._shared: dict[Hashable, Turn[_Job]] = {}
        self._tasks: dict[Hashable, asyncio.Task[Any]] = {}
        self._in_hand: Counter[int | None] = Counter()
        self._upkeep = Upkeep(solvers)

    def depth(self, lane: Lane) -> int:
        """Jobs that are queued or running."""
        return len(self._turns[lane])

    @contextmanager
    def serving(
        self,
        asker: Asker,
        must_finish: Callable[[], bool] = lambda: False,
        began: Callable[[], None] = lambda: None,
    ) -> Iterator[None]:
        """``must_finish`` says whether it is too late to refuse; ``began`` hears of the first job.

        A task that the request starts is never refused, since nobody would be told.
        """
        request = _Request(asker, asyncio.current_task(), must_finish, began)
        token = _request.set(request)
        try:
            yield
        finally:
            _request.reset(token)
            request.task = None
            if request.lanes:
                self._in_hand -= Counter([asker.person])

    def see_through(self) -> None:
        """The request in hand has cost its asker something, so no limit refuses it from now on."""
        if request := _request.get():
            request.must_finish = lambda: True

    async def solve(
        self,
        rules: AnyRules,
        position: Any,
        work: Callable[[AnySolver], T],
        level: Level = Level.HARD,
        *,
        key: Hashable = None,
        move_for: Asker | None = None,
    ) -> T:
        """``work`` may ask about ``position`` and what follows, looking as deep as ``level``."""
        if rules.game not in self._imported:  # An import would stall the event loop.
            await asyncio.to_thread(self.solvers.solver, rules)
            self._imported.add(rules.game)
        solver = self.solvers.solver(rules)
        slow = Lane.LONG if level is Level.HARD else Lane.SHALLOW
        lane = Lane.QUICK if solver.is_quick(position) else slow
        return await self.run(lane, lambda: work(solver), key=key, move_for=move_for)

    async def value(self, rules: AnyRules, position: Any) -> Value:
        key = "value", rules.key, position
        return await self.solve(rules, position, lambda s: s.solve(position).value, key=key)

    async def run(
        self,
        lane: Lane,
        work: Callable[[], T],
        *,
        key: Hashable = None,
        move_for: Asker | None = None,
    ) -> T:
        """Raises a ``Refusal`` past a limit. Jobs with an equal ``key`` share one result.

        A job that makes a move in someone's match (``move_for``) goes first, and is never refused.
        """
        if self._upkeep.stopped.is_set():
            raise asyncio.CancelledError
        request, turns = _request.get(), self._turns[lane]
        turn = self._shared.get(key)
        self._enter(lane, counted=not (move_for or turn))
        if turn is None:
            asker = move_for or (request.asker if request and request.task else THE_BOT)
            job = _Job(work, key, asyncio.get_running_loop().create_future())
            turns.waiting.append(turn := Turn(asker, move_for is not None, job))
            if key is not None:
                self._shared[key] = turn
            self._start_next(lane)
        turn.job.waiters += 1
        try:
            result: T = await asyncio.shield(await asyncio.shield(turn.job.begun))
            return result
        finally:
            turn.job.waiters -= 1
            if not turn.job.waiters and not turn.job.begun.done():
                turns.waiting.remove(turn)
                self._shared.pop(key, None)

    async def run_steps(
        self, lane: Lane, work: Callable[[], Coroutine[Any, Any, T]], key: Hashable
    ) -> T:
        """For work that is many jobs in ``lane``, with reads between them.

        It is refused before it begins or not at all, and equal keys share one result.
        """
        self._enter(lane, counted=True)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
            self._tasks[key].add_done_callback(lambda _: self._tasks.pop(key))
        result: T = await asyncio.shield(self._tasks[key])
        return result

    def _enter(self, lane: Lane, counted: bool) -> None:
        request = _request.get()
        if not request or request.task is not asyncio.current_task():
            return
        if counted and lane not in request.lanes:
            if not request.must_finish():
                self._check_limits(request, lane)
            self._in_hand[request.asker.person] += not request.lanes
            request.lanes.add(lane)
        began, request.began = request.began, lambda: None
        began()

    def _check_limits(self, request: _Request, lane: Lane) -> None:
        if not request.lanes and self._in_hand[request.asker.person] >= REQUESTS_A_PERSON:
            raise AskedTooMuch
        groups = [turn.asker.group for turn in self._turns[lane].waiting if not turn.is_move]
        if groups.count(request.asker.group) >= WAITING_A_SERVER or len(groups) >= WAITING_IN_ALL:
            raise TooBusy

    def _start_next(self, lane: Lane) -> None:
        while turn := self._turns[lane].take():
            loop = turn.job.begun.get_loop()
            running = loop.run_in_executor(self._pools[lane], self._work, lane, turn.job)
            running.add_done_callback(partial(self._finish, lane, turn))
            turn.job.begun.set_result(running)

    def _work(self, lane: Lane, job: _Job) -> Any:
        began = time.perf_counter()
        try:
            return job.work()
        finally:
            self._timed(lane, time.perf_counter() - began)

    def _finish(self, lane: Lane, turn: Turn[_Job], job: asyncio.Future[Any]) -> None:
        self._turns[lane].running.remove(turn)
        self._shared.pop(turn.job.key, None)
        if lane is not Lane.QUICK:
            self._upkeep.after_work()
        self._start_next(lane)

    def warm_up(self) -> None:
        """Solves the default boards, and from then on gives back the memory that work frees."""
        self._upkeep.start()

    def close(self) -> None:
        """Drops the queue. A search that has begun runs on to its budget."""
        self._upkeep.stopped.set()
        for task in self._tasks.values():
            task.cancel()
        for lane, turns in self._turns.items():
            while turns.waiting:
                turns.waiting.pop().job.begun.cancel()
            self._pools[lane].shutdown(wait=False, cancel_futures=True)
