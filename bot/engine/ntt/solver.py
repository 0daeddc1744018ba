"""The NTT solvers. NumPy, numba and the book are loaded on first use, never on import."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from threading import Lock

from bot.engine import books
from bot.engine.engines import LATE_IN_NTT
from bot.engine.ntt import reasons, tactics
from bot.engine.ntt.analyst import Analyst
from bot.engine.ntt.boards import Placement
from bot.games.analysis import Explanation, Solution, Value
from bot.games.ntt import NttMove, NttPosition, NttRules
from bot.games.players import Level

_MIB = 2**20
_SMALL_TABLES = 3 * _MIB
_BOOK_AND_LOOKUPS = 2 * _MIB
_LARGEST_TABLE = 32 * _MIB
"""One call's search hardly fills this, so more would gain nothing."""


class NttSolver:
    def __init__(self, rules: NttRules, load: Callable[[], Analyst], quick_from: int) -> None:
        self._rules = rules
        self._load = load
        self._quick_from = quick_from
        self._loaded: Analyst | None = None
        self._loading = Lock()

    def analyst(self) -> Analyst:
        """Loads it on the first call, which may have to compile the kernel."""
        if (analyst := self._loaded) is None:
            with self._loading:
                analyst = self._loaded = self._loaded or self._load()
        return analyst

    def is_quick(self, position: NttPosition) -> bool:
        return self._loaded is not None and position.placed >= self._quick_from

    def solve(self, position: NttPosition) -> Solution[NttMove]:
        if result := self._rules.result(position):
            return Solution(Value.DRAW if result.winner is None else Value.LOSS, ())
        solution = self.analyst().solve(bytes(position.cells))
        return Solution(solution.value, tuple(map(self._move, solution.best)))

    def score(self, position: NttPosition) -> dict[NttMove, Value]:
        if self._rules.result(position):
            return {}
        scores = self.analyst().score(bytes(position.cells))
        return {self._move(move): scores[move] for move in sorted(scores)}

    def choose(self, position: NttPosition, level: Level, rng: Random) -> NttMove:
        board = bytes(position.cells)
        if level is Level.EASY:
            return self._move(tactics.easy(board, rng))
        if level is Level.MEDIUM:
            return self._move(tactics.medium(board, rng))
        return self._move(self.analyst().best_move(board, rng))

    def explain(self, position: NttPosition, move: NttMove) -> Explanation:
        board, placement = bytes(position.cells), (self._rules.index(move.cell), move.number)
        verdict = self.analyst().judge(board, placement)
        reason = reasons.explain(self._rules, board, placement, verdict)
        return replace(reason, within=verdict.within)

    def _move(self, placement: Placement) -> NttMove:
        return NttMove(self._rules.cell(placement[0]), placement[1])


def create(memory: int) -> Callable[[NttRules], NttSolver]:
    """One solver and one table for each size, however many matches and threads use them."""
    solvers = {
        3: NttSolver(NttRules(3), _load_small, quick_from=0),
        4: NttSolver(NttRules(4), partial(_load_large, memory), quick_from=LATE_IN_NTT),
    }
    return lambda rules: solvers[rules.size]


def _load_small() -> Analyst:
    from bot.engine.ntt.small import Tabled

    analyst = Tabled()
    analyst.solve(bytes(9))  # Fills every table.
    return analyst


def _load_large(memory: int) -> Analyst:
    from bot.engine.ntt.book import FILE_NAME, Book
    from bot.engine.ntt.bounded import Bounded
    from bot.engine.ntt.search import WIN, Search, new_table

    words = new_table(min(memory // 4 - _SMALL_TABLES - _BOOK_AND_LOOKUPS, _LARGEST_TABLE))
    analyst = Bounded(words, Book.read(books.FOLDER / FILE_NAME))
    # Both kernels are called, so that no later call waits for numba's compiler or its lock.
    endgame = bytes([*range(1, 13), 0, 0, 0, 0])
    Search(words).reaches(endgame, WIN)
    analyst.solve(endgame)
    return analyst
