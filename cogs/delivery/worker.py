"""Delivers the outbox's rows, each by the courier that a feature has registered for its kind."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import copy_context

from bot.games.errors import Refusal
from bot.outbox import Row
from cogs.delivery.app import App
from cogs.delivery.background import report
from cogs.delivery.failures import Undelivered
from cogs.delivery.pacer import Pacer
from db.failure import StorageFailed
from db.shards import Shard

Courier = Callable[[App, Row], Awaitable[Row | None]]
"""Shows what the row names as it stands now, or nothing if the row is out of date. It returns the
row ``again`` if there is more to do later, and raises ``Undelivered`` if Discord did not take it.
A kill may have it called twice, so whatever it posts takes the row's nonce."""

COURIERS: dict[str, Courier] = {}
_GATHERED: set[str] = set()

_READ_AT_ONCE = 100
_DELIVERED_AT_ONCE = 10
_TRIES_AT_A_BUG = 3


def delivers(kind: str, gathered: bool = False) -> Callable[[Courier], Courier]:
    """A ``gathered`` row is an edit that many people cause, and is paced more slowly."""

    def register(courier: Courier) -> Courier:
        assert kind not in COURIERS, kind
        COURIERS[kind] = courier
        if gathered:
            _GATHERED.add(kind)
        return courier

    return register


@contextmanager
def unless_hopeless(app: App, row: Row) -> Iterator[None]:
    """Lets a courier go on without a message that can never be delivered, which is counted."""
    try:
        yield
    except Undelivered as failure:
        if failure.passing and row.retried(app.services.now()):
            raise
        report(failure, _subject(row), app.services.metrics)
        app.services.metrics.undeliverable.labels(row.kind).inc()


class Worker:
    def __init__(self, app: App) -> None:
        self._app = app
        self._outbox = app.services.outbox
        self._pacer = Pacer(app.services.now)
        self._slots = asyncio.Semaphore(_DELIVERED_AT_ONCE)
        self._in_hand: dict[tuple[str, str], Row] = {}
        self._looking: asyncio.Task[None] | None = None
        self._look_again = False
        self._context = copy_context()
        """Its work is the bot's own, and not that of the request that woke it."""
        self.reachable: Callable[[], dict[Shard, Collection[int]]] = dict
        """The shards that can reach Discord now, each with its servers that cannot be reached."""
        self._outbox.on_due = self.wake
        self._held = 0

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hands out no rows meanwhile, so that more urgent work has the processor."""
        self._held += 1
        try:
            yield
        finally:
            self._held -= 1
            self.wake()

    def wake(self) -> None:
        self._look_again = True
        if self._looking is None or self._looking.done():
            self._looking = self._context.run(
                self._app.background.start, self._look(), "The outbox"
            )

    async def _look(self) -> None:
        while self._look_again and not self._held:
            self._look_again = False
            await self._outbox.flush()
            for shard, unavailable in self.reachable().items():
                # Interactions come first. No clock runs on a board that waits meanwhile.
                if self._app.boundary.backlogged or len(self._in_hand) >= _READ_AT_ONCE:
                    return
                busy = {row.channel_id for row in self._in_hand.values()} - {0}
                but = busy | self._pacer.resting()
                self._hand_out(await self._outbox.due(shard, _READ_AT_ONCE, unavailable, but))

    def _hand_out(self, rows: list[Row]) -> None:
        queues = defaultdict[object, list[Row]](list)
        for row in rows:
            if row.key not in self._in_hand and self._pacer.admits(row, row.kind in _GATHERED):
                self._in_hand[row.key] = row
                queues[row.channel_id or row.key].append(row)
        for queue in queues.values():
            self._app.background.start(self._work_off(queue), _subject(queue[0]))

    async def _work_off(self, queue: list[Row]) -> None:
        for row in queue:
            async with self._slots:
                self._outbox.settle(row, await self._deliver(row))
            del self._in_hand[row.key]
        self.wake()

    async def _deliver(self, row: Row) -> Row | None:
        """Returns what is left of the row."""
        services = self._app.services
        try:
            return await COURIERS[row.kind](self._app, row)
        except Exception as error:
            if not isinstance(error, Refusal):  # As by solvers that are busy.
                report(error, _subject(row), services.metrics)
            if isinstance(error, Undelivered):
                may_pass = error.passing
            else:
                may_pass = isinstance(error, StorageFailed | Refusal) or row.tries < _TRIES_AT_A_BUG
        if not (may_pass and (later := row.retried(services.now()))):
            services.metrics.undeliverable.labels(row.kind).inc()
            return None
        return later


def _subject(row: Row) -> str:
    return f"The {row.kind} {row.subject}"
