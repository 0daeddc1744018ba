"""The list of features, and the building of their services."""

import pkgutil
from collections.abc import Callable, Iterator
from datetime import datetime
from importlib import import_module
from random import Random
from types import ModuleType

from bot.config import Settings
from bot.engine.solvers import Solvers
from bot.engine.worker import SolversWithWorker
from bot.services import Service, Services
from db import open_database

FEATURES = (
    "matches",
    "servers",
    "people",
    "notices",
    "privacy",
    "ratings",
    "moderation",
    "lessons",
    "coach",
    "challenges",
    "puzzles",
    "problems",
    "ladder",
    "crowds",
    "tournaments",
    "home",
    "help",
)
"""Each may use those before it. What they register, such as the steps that follow a result, runs
in this order."""


def load_features(root: str) -> list[ModuleType]:
    """Imports every feature under ``root``, which is how each comes to register its parts."""

    def modules(package: str) -> Iterator[ModuleType]:
        found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
        return (import_module(module.name) for module in found)

    there = {module.name for module in pkgutil.iter_modules(import_module(root).__path__)}
    return [module for name in FEATURES if name in there for module in modules(f"{root}.{name}")]


_MODULES = [module.__name__ for module in load_features("bot.features")]


async def open_services(
    settings: Settings,
    now: Callable[[], datetime],
    rng: Random | None = None,
    solvers: Solvers | None = None,
) -> Services:
    database = await open_database(settings.database.url)
    solvers = solvers or SolversWithWorker(settings.solver.memory_mb)
    services = Services(database, settings, now, rng or Random(), solvers)
    for kind in sorted(Service.__subclasses__(), key=lambda kind: _MODULES.index(kind.__module__)):
        services[kind]
    return services
