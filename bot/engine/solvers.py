"""Finds the solver for a variant."""

from importlib import import_module
from threading import Lock

from bot.engine.engines import ENGINES
from bot.engine.solver import AnySolver, GameSolvers
from bot.games.rules import AnyRules

DEFAULT_MEMORY_MB = 256


class Solvers:
    """Every game's solvers, each loaded on first use, within one cap on memory."""

    def __init__(self, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
        self._memory = memory_mb * 2**20
        self._games: dict[str, GameSolvers] = {}
        self._lock = Lock()

    def solver(self, rules: AnyRules) -> AnySolver:
        engine = ENGINES[rules.game]
        return self._game((rules.dice and engine.with_dice) or engine.package).solver(rules)

    def warm_up(self) -> None:
        for engine in list(ENGINES.values()):
            for name in filter(None, (engine.package, engine.with_dice)):
                self._game(name).warm_up()

    def _game(self, name: str) -> GameSolvers:
        if name not in self._games:  # A loaded game must not wait for another's import.
            create = import_module(f"{name}.solver").create
            with self._lock:
                if name not in self._games:
                    self._games[name] = create(self._memory)
        return self._games[name]
