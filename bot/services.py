"""What every feature is built from, and the way from one feature to those below it."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from random import Random
from typing import Any, TypeVar

from bot.config import Settings
from bot.engine.executor import Executor, Lane
from bot.engine.solvers import Solvers
from bot.metrics import Metrics
from bot.outbox import Outbox
from db.database import Database

S = TypeVar("S", bound="Service")


class Services:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        now: Callable[[], datetime],
        rng: Random,
        solvers: Solvers,
    ) -> None:
        self.now = now
        self.rng = rng
        self.limits = settings.limits
        self.database = database
        self.outbox = Outbox(database, now)
        self.metrics = Metrics(settings.metrics.enabled)
        self.executor = Executor(solvers, settings.solver.threads, self.metrics.searched)
        self.metrics.watch_queue("writes", lambda: database.waiting)
        for lane in Lane:
            self.metrics.watch_queue(lane, partial(self.executor.depth, lane))
        self._built: dict[type[Service], Any] = {}

    def __getitem__(self, kind: type[S]) -> S:
        """The one service of that class. Asking by class makes each dependency an import."""
        if kind not in self._built:
            self._built[kind] = kind(self)
        service: S = self._built[kind]
        return service

    async def close(self) -> None:
        self.executor.close()
        await self.database.close()


class Service:
    """A use case of a feature. Its constructor takes the services that it needs, and registers
    with them whatever they are to call back."""

    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._outbox = services.outbox
        self._executor = services.executor
        self._now = services.now
        self._rng = services.rng
