"""Hard's opening move on 3×3 NTT beside easyAI's Negamax, and the cost of other 3×3 calls.

Times are CPU time. The tables of the whole game are made first, and then read for the opening.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import mean, median
from time import process_time

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from bot.engine.ntt.small import Tabled
from bot.engine.solvers import Solvers
from bot.games.analysis import Value
from bot.games.ntt import NttMove, NttPosition, NttRules, lines
from bot.games.players import Level

RULES = NttRules(3)
LINES = lines(3)


class EasyAiNtt(TwoPlayerGame):
    """The game as easyAI's manual advises for speed: moves are unmade, and boards have a key."""

    def __init__(self) -> None:
        self.players = [None, None]
        self.current_player = 1
        self.cells = [0] * 9

    def possible_moves(self) -> list[tuple[int, int]]:
        numbers = [n for n in range(self.current_player, 10, 2) if n not in self.cells]
        return [(cell, n) for cell in range(9) if not self.cells[cell] for n in numbers]

    def make_move(self, move: tuple[int, int]) -> None:
        self.cells[move[0]] = move[1]

    def unmake_move(self, move: tuple[int, int]) -> None:
        self.cells[move[0]] = 0

    def lost(self) -> bool:
        cells = self.cells
        for a, b, c in LINES:
            if cells[a] + cells[b] + cells[c] == 15 and cells[a] and cells[b] and cells[c]:
                return True
        return False

    def is_over(self) -> bool:
        return self.lost() or 0 not in self.cells

    def scoring(self) -> int:
        return -100 if self.lost() else 0

    def ttentry(self) -> tuple[int, ...]:
        return tuple(self.cells)


def timed(call: Callable[[], object]) -> float:
    start = process_time()
    call()
    return process_time() - start


def sample(rng: Random) -> list[NttPosition]:
    """Every unfinished position of 1,000 random matches."""
    positions = []
    for _ in range(1000):
        position = RULES.start()
        while not RULES.result(position):
            positions.append(position)
            position = RULES.play(position, rng.choice(RULES.moves(position)))
    return positions


def main() -> None:
    rng = Random(0)
    solver = Solvers().solver(RULES)
    solving = timed(partial(solver.solve, RULES.start()))
    values = solver.score(RULES.start())

    moves = []
    ours = median(timed(lambda: moves.append(Tabled().best_move(bytes(9), rng))) for _ in range(21))
    theirs = timed(lambda: moves.append(Negamax(9, tt=TranspositionTable())(EasyAiNtt())))
    if any(values[NttMove(RULES.cell(cell), n)] is not Value.WIN for cell, n in moves):
        raise SystemExit("One of the two chose an opening that does not win.")
    print(f"easyAI's Negamax at depth 9      {theirs * 1e3:10.2f} ms")
    print(f"Solving the whole game, once     {solving * 1e3:10.2f} ms {theirs / solving:8.0f}×")
    print(f"Hard's opening, from the tables  {ours * 1e3:10.2f} ms {theirs / ours:8.0f}×")

    positions = sample(rng)
    calls = {"solve": solver.solve, "score": solver.score}
    calls |= {f"choose {level}": partial(solver.choose, level=level, rng=rng) for level in Level}
    print(f"\n{len(positions):,} positions, ms   mean    99%   most")
    for name, call in calls.items():
        times = sorted(1e3 * timed(partial(call, position)) for position in positions)
        print(f"{name:18} {mean(times):7.3f}{times[len(times) * 99 // 100]:7.3f}{times[-1]:7.3f}")


if __name__ == "__main__":
    main()
