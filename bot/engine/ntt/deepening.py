"""Best-first search for the opening of 4×4, where depth-first search gets lost.

A good move is quickly proved good, but a bad one takes long to prove bad. So no move is searched to
the end. Each reply to it gets a small budget, which grows round by round, and the move with the
fewest replies left unanswered is always the next to be worked on.
"""

import heapq
from collections import deque
from random import Random

from bot.engine.ntt.boards import NO_MOVE, Board, Placement, distinct_children, placed
from bot.engine.ntt.search import Search

DEPTH_FIRST_FROM = 4
"""With this many numbers placed, the kernel takes over."""
_GROWTH = 3
_LISTING_COST = 1500
"""What listing a board's children takes, in nodes."""


class Goal:
    """The question whether the mover scores ``bound`` or more. Its search can be resumed."""

    def __init__(self, search: Search, board: Board, bound: int) -> None:
        self.board = board
        self.move = NO_MOVE
        """The move that reaches the bound, once that is proved."""
        self.favourite: Placement | None = None
        """While best-first search leaves the question open, the move nearest to a proof."""
        self.answers: list[Goal] = []
        """Once a move is proved by best-first search, the goals reached after each reply."""
        self._search = search
        self._bound = bound
        self._candidates: list[tuple[int, int, _Candidate]] | None = None

    def pursue(self, nodes: int) -> bool | None:
        """Searches for about ``nodes`` more. ``None`` leaves the question open."""
        search = self._search
        if placed(self.board) >= DEPTH_FIRST_FROM:
            answer, self.move = search.reaches(self.board, self._bound, nodes)
            return answer
        if self._candidates is None:
            answer, self.move = search.reaches(self.board, self._bound, 1)
            if answer is not None:
                return answer
            search.spent += _LISTING_COST
            self._candidates = [
                (0, order, _Candidate(search, move, child, self._bound))
                for order, (move, child) in enumerate(distinct_children(self.board))
            ]

        stop = search.spent + min(nodes, search.left)
        while self._candidates and search.spent < stop:
            _, order, candidate = heapq.heappop(self._candidates)
            answer = candidate.advance()
            if answer:
                self.move, self.answers = candidate.move, candidate.answered
                self._candidates = None
                return True
            if answer is None:
                heapq.heappush(self._candidates, (candidate.doubt, order, candidate))
        if not self._candidates:
            return False
        self.favourite = min(self._candidates, key=lambda entry: entry[2].unanswered)[2].move
        return None


class _Candidate:
    """A move that reaches the bound if every reply to it has an answer that does."""

    def __init__(self, search: Search, move: Placement, board: Board, bound: int) -> None:
        self.move = move
        self.doubt = 0
        """Grows with each reply that outlasts its budget. The move with the least is tried next."""
        self.answered: list[Goal] = []
        self._search = search
        self._board = board
        self._bound = bound
        self._nodes = 300 if placed(board) + 1 >= DEPTH_FIRST_FROM else 200_000
        self._waiting: deque[Goal] = deque()
        self._stubborn: list[Goal] = []  # Replies that outlasted this round's budget.
        self._earlier_doubt = 0

    @property
    def unanswered(self) -> int:
        """How many replies are still open. A move not yet looked at comes last."""
        return len(self._waiting) + len(self._stubborn) or 999

    def advance(self) -> bool | None:
        """Answers replies until one outlasts its budget."""
        if not self._waiting:
            # This also settles a move that leaves the opponent a line to complete.
            refuted, _ = self._search.reaches(self._board, 1 - self._bound, 1)
            if refuted is not None:
                return not refuted
            self._search.spent += _LISTING_COST
            replies = [child for _, child in distinct_children(self._board)]
            Random(0).shuffle(replies)  # So that the first few are a fair sample.
            self._waiting.extend(Goal(self._search, child, self._bound) for child in replies)

        while self._waiting:
            goal = self._waiting.popleft()
            answer = goal.pursue(self._nodes)
            if answer is None:
                self._stubborn.append(goal)
                self.doubt = self._earlier_doubt + self._nodes * len(self._stubborn) ** 3
                break
            if not answer:
                return False
            self.answered.append(goal)

        if not self._waiting:
            if not self._stubborn:
                return True
            self._waiting, self._stubborn = deque(self._stubborn), []
            self._nodes *= _GROWTH
            self._earlier_doubt = self.doubt
        return None
