"""Analysis of 4×4 by the book and by searches that stop at a budget."""

from random import Random

from bot.engine.ntt.analyst import Verdict
from bot.engine.ntt.boards import Board, Placement, after, canonical, placed, placements
from bot.engine.ntt.book import Book
from bot.engine.ntt.deepening import DEPTH_FIRST_FROM, Goal
from bot.engine.ntt.kernel import Words
from bot.engine.ntt.search import DRAW, WIN, Search, Searched
from bot.engine.ntt.tactics import safe_moves, winning_moves
from bot.games.analysis import Solution, Value

BUDGET = 12_000_000
"""The nodes that one call may spend."""
EXHAUSTIVE_FROM = 8
"""With this many numbers placed, rating every move is too cheap to need a budget."""
_EARLY_BUDGETS = {0: 0, 1: 0, 2: 0, 3: 5_000_000}
"""By numbers placed. A proof with fewer than three takes minutes, so none is tried."""
_POLISH = 400_000
"""The nodes spent on choosing between moves of equal value."""
_ROUNDS = (4_000, 32_000, 256_000, 2_000_000, BUDGET)
"""When every move is scored, cheap proofs come first, so that no move takes the others' budget."""


class Bounded(Searched):
    def __init__(self, table: Words, book: Book, budget: int = BUDGET) -> None:
        super().__init__(table)
        self._book = book
        self._budget = budget

    def solve(self, board: Board) -> Solution[Placement]:
        if placed(board) >= EXHAUSTIVE_FROM:
            return super().solve(board)
        search = self._search()
        value, move = self._settle(search, board)
        if value is Value.UNKNOWN:
            move = self._guess(search, board, Random(0), move)
        return Solution(value, (move,) if move else ())

    def score(self, board: Board) -> dict[Placement, Value]:
        if placed(board) >= EXHAUSTIVE_FROM:
            return super().score(board)
        scores = dict.fromkeys(placements(board), Value.LOSS)
        if self._book.is_lost(board):
            return scores
        scores.update(dict.fromkeys(safe_moves(board), Value.UNKNOWN))
        scores.update(dict.fromkeys(winning_moves(board), Value.WIN))
        images: dict[Board, list[Placement]] = {}
        for move in (move for move, value in scores.items() if value is Value.UNKNOWN):
            images.setdefault(canonical(after(board, move))[0], []).append(move)

        # An early position spends whatever it is given, and the last third would prove little.
        search = Search(self._table, self._budget * 2 // 3)
        for nodes in _ROUNDS:
            for image, moves in list(images.items()):
                value = self._settle(search, after(board, moves[0]), nodes)[0]
                if value is not Value.UNKNOWN:
                    scores.update(dict.fromkeys(images.pop(image), value.opposite))
        return scores

    def judge(self, board: Board, move: Placement) -> Verdict:
        if placed(board) >= EXHAUSTIVE_FROM:
            return super().judge(board, move)
        if move in winning_moves(board):
            return Verdict(Value.WIN, 1)
        search = self._search()
        child = after(board, move)
        value = self._settle(search, child)[0].opposite
        if value is Value.WIN:
            stop = search.spent + _POLISH
            for score in range(board.count(0) - 2, 0, -2):
                if search.reaches(child, 1 - score, stop - search.spent)[0] is False:
                    return Verdict(value, (board.count(0) - score) // 2 + 1)
        hopeless = value is Value.LOSS and self._settle(search, board)[0] is Value.LOSS
        return Verdict(value, hopeless=hopeless)

    def best_move(self, board: Board, rng: Random) -> Placement:
        if placed(board) >= EXHAUSTIVE_FROM:
            return super().best_move(board, rng)
        search = self._search()
        value, move = self._settle(search, board)
        if move and value is Value.WIN:
            return self._quicken(search, board, move)
        if move and value is Value.DRAW:
            return self._press(search, board, move, rng)
        return self._guess(search, board, rng, move)

    def _search(self) -> Search:
        return Search(self._table, self._budget)

    def _settle(
        self, search: Search, board: Board, nodes: int = BUDGET
    ) -> tuple[Value, Placement | None]:
        """The value, with a move that keeps a win or a draw, or looks best if nothing is proved."""
        if move := self._book.winning_move(board):
            return Value.WIN, move
        if move := self._book.drawing_move(board):
            return Value.DRAW, move
        if self._book.is_lost(board):
            return Value.LOSS, None
        nodes = min(nodes, _EARLY_BUDGETS.get(placed(board), nodes))
        if not nodes:
            return Value.UNKNOWN, None
        win, draw = Goal(search, board, WIN), Goal(search, board, DRAW)
        wins = win.pursue(nodes)
        if wins:
            return Value.WIN, win.move
        if wins is None and placed(board) < DEPTH_FIRST_FROM:
            return Value.UNKNOWN, win.favourite
        draws = draw.pursue(nodes)
        if draws is False:
            return Value.LOSS, None
        if draws:
            return Value.DRAW if wins is False else Value.UNKNOWN, draw.move
        return Value.UNKNOWN, None

    def _quicken(self, search: Search, board: Board, move: Placement) -> Placement:
        """The quickest win, if a short search finds it; else the winning ``move``."""
        if placed(board) < 3:
            return move
        stop = search.spent + _POLISH
        for score in range(board.count(0), 0, -2):
            found, quicker = search.reaches(board, score, stop - search.spent)
            if found:
                return quicker
        return move

    def _press(self, search: Search, board: Board, move: Placement, rng: Random) -> Placement:
        """A drawing move that leaves few safe replies, or else the drawing ``move``."""
        stop = search.spent + 2 * _POLISH
        for option in _tightest_first(board, rng):
            if search.reaches(after(board, option), WIN, stop - search.spent)[0] is False:
                return option
        return move

    def _guess(
        self, search: Search, board: Board, rng: Random, favourite: Placement | None
    ) -> Placement:
        """With no proved win or draw: a safe move whose refutation is not easy to find."""
        options = safe_moves(board) or placements(board)
        rng.shuffle(options)
        options.sort(key=lambda move: move != favourite)
        if placed(board) < 2:
            return options[0]
        stop = search.spent + _POLISH
        efforts: dict[Placement, int] = {}
        for option in options:
            before = search.spent
            if not Goal(search, after(board, option), WIN).pursue(_POLISH // 2):
                return option
            efforts[option] = search.spent - before
            if search.spent > stop:
                break
        return max(efforts, key=efforts.__getitem__)


def _tightest_first(board: Board, rng: Random) -> list[Placement]:
    options = safe_moves(board)
    rng.shuffle(options)
    return sorted(options, key=lambda move: len(safe_moves(after(board, move))))
