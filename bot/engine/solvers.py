"""Finds the solver for a variant."""

from importlib import import_module
from random import Random

from bot.engine.engines import ENGINES
from bot.engine.solver import AnySolver, SolverFor
from bot.games import GAMES
from bot.games.rules import AnyRules

DEFAULT_MEMORY_MB = 256


class Solvers:
    """Every game's solvers, each loaded on first use, within one cap on memory."""

    def __init__(self, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
        self._memory = memory_mb * 2**20
        self._games: dict[str, SolverFor] = {}

    def solver(self, rules: AnyRules) -> AnySolver:
        engine = ENGINES[rules.game]
        solver_for = self._game((rules.dice and engine.with_dice) or engine.package)
        return solver_for(rules)

    def warm_up(self) -> None:
        """Solves the default boards, so that no player waits for that. It compiles nothing."""
        for name, engine in list(ENGINES.items()):
            rules = GAMES[name].variant({}, Random(0))
            self.solver(rules).solve(rules.start())
            if engine.with_dice:
                self._game(engine.with_dice)

    def _game(self, name: str) -> SolverFor:
        if name not in self._games:  # If two threads get here at once, the first one's is kept.
            self._games.setdefault(name, import_module(f"{name}.solver").create(self._memory))
        return self._games[name]
