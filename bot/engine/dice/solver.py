"""The solver of TacTix and Nim with dice. Every chance is exact, and comes from a table."""

from collections.abc import Callable
from functools import cache
from random import Random
from threading import Lock
from typing import Any

from cachetools import LRUCache

from bot.engine.dice import reasons
from bot.engine.dice.nim_table import NimTable
from bot.engine.dice.tactix_table import TactixTable
from bot.engine.solver import SolverFor
from bot.engine.taking import easy_move
from bot.games.analysis import Explanation, Solution, Value
from bot.games.nim import NimRules
from bot.games.players import Level
from bot.games.rules import ROLLS
from bot.games.tactix import TactixRules

_TIE = 1e-15
"""Nim's chances are doubles, so equal ones may differ by this much."""
_HORIZON = 5
"""Medium works out the chances once this many chips or fewer are left."""
_SLIP_CHANCE = 0.25
_LEAST_CHARGE = 8 * 1024
"""Covers a tiny table's own bookkeeping."""


Table = NimTable | TactixTable


class DiceSolver:
    def __init__(
        self, rules: TactixRules | NimRules, table: Callable[[], Table], kept: Callable[[], bool]
    ) -> None:
        self._rules: Any = rules
        self._table = table
        self._kept = kept

    def is_quick(self, position: Any) -> bool:
        return self._kept()

    def solve(self, position: Any) -> Solution[Any]:
        """Before the roll, and after the last chip, there is a chance but no move."""
        chances = self.chances(position)
        if not chances:
            return Solution(Value.CHANCE, (), self._table().chance(position))
        return Solution(Value.CHANCE, _best(chances), max(chances.values()), chances)

    def score(self, position: Any) -> dict[Any, Value]:
        return dict.fromkeys(self._rules.moves(position), Value.CHANCE)

    def chances(self, position: Any) -> dict[Any, float]:
        rules, table = self._rules, self._table()
        return {m: 1 - table.chance(rules.play(position, m)) for m in rules.moves(position)}

    def choose(self, position: Any, level: Level, rng: Random) -> Any:
        rules, chips = self._rules, self._rules.count(position)
        takes = {m: chips - rules.count(rules.play(position, m)) for m in rules.moves(position)}
        if level is Level.EASY:
            return easy_move(takes, rng)
        if level is Level.MEDIUM and (chips > _HORIZON or rng.random() < _SLIP_CHANCE):
            return rng.choice(self._plausible(takes, chips))
        return rng.choice(_best(self.chances(position)))

    def explain(self, position: Any, move: Any) -> Explanation:
        after = self._rules.play(position, move)
        if self._rules.result(after):
            return reasons.explain_last_chip(self._rules.taking)
        replies = (self.chances(self._rules.rolled(after, roll)) for roll in ROLLS)
        by_roll = [1 - max(chances.values()) for chances in replies]
        chances = self.chances(position)
        return reasons.explain(chances[move], list(chances.values()), by_roll)

    def _plausible(self, takes: dict[Any, int], chips: int) -> list[Any]:
        """For a player who sees no further than the last chip."""
        goal = int(self._rules.taking.misere)  # The chips that a winning move leaves.
        winning = [move for move, take in takes.items() if chips - take == goal]
        harmless = [move for move, take in takes.items() if chips - take > goal]
        return winning or harmless or list(takes)


def _best(chances: dict[Any, float]) -> tuple[Any, ...]:
    least = max(chances.values()) - _TIE
    return tuple(move for move, chance in chances.items() if chance >= least)


class DiceSolvers:
    """Keeps the latest tables within ``room`` bytes. One that is larger is made for each use."""

    def __init__(self, room: int) -> None:
        self._tables = LRUCache[tuple[int | None, bool], Table](room, _charge)
        self._lock = Lock()
        self._building = Lock()

    def solver(self, rules: TactixRules | NimRules) -> DiceSolver:
        # One table serves all of Nim.
        key = (rules.shape.chips if isinstance(rules, TactixRules) else None, rules.taking.misere)
        return DiceSolver(rules, cache(lambda: self._table(key)), lambda: key in self._tables)

    def _table(self, key: tuple[int | None, bool]) -> Table:
        if table := self._kept(key):
            return table
        with self._building:
            if table := self._kept(key):
                return table
            chips, misere = key
            table = NimTable(misere) if chips is None else TactixTable(chips, misere)
            if _charge(table) <= self._tables.maxsize:
                with self._lock:
                    self._tables[key] = table
            return table

    def _kept(self, key: tuple[int | None, bool]) -> Table | None:
        with self._lock:
            return self._tables.get(key)


def _charge(table: Table) -> int:
    return max(table.size, _LEAST_CHARGE)


def create(memory: int) -> SolverFor:
    return DiceSolvers(memory // 16).solver
