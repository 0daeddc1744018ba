"""Finds the solver for a variant."""

from importlib import import_module
from threading import Lock

from bot.engine.solver import AnySolver, GameSolvers
from bot.games import GAMES
from bot.games.rules import AnyRules

DEFAULT_MEMORY_MB = 256
_DICE = "dice"


def family(rules: AnyRules) -> str:
    """The package in ``bot.engine`` that solves a variant."""
    return _DICE if rules.dice else rules.game


class Solvers:
    """Every game's solvers, each loaded on first use, within one cap on memory."""

    def __init__(self, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
        self._memory = memory_mb * 2**20
        self._games: dict[str, GameSolvers] = {}
        self._lock = Lock()

    def solver(self, rules: AnyRules) -> AnySolver:
        return self._game(family(rules)).solver(rules)

    def warm_up(self) -> None:
        for name in (*GAMES, _DICE):
            self._game(name).warm_up()

    def drop_idle(self) -> None:
        for game in list(self._games.values()):
            game.drop_idle()

    def _game(self, name: str) -> GameSolvers:
        if name not in self._games:  # A loaded game must not wait for another's import.
            create = import_module(f"bot.engine.{name}.solver").create
            with self._lock:
                if name not in self._games:
                    self._games[name] = create(self._memory)
        return self._games[name]
