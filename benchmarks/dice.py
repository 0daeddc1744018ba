"""The dearest dice positions, each in a new process. Target: under 0.3 s, imports included."""

import subprocess
import sys
from statistics import median
from time import thread_time

TARGET = 0.3
ROUNDS = 5
POSITIONS = (("tactix", "4x5"), ("tactix", "5x4"), ("tactix", "cross"), ("nim", "25 25 25 25 25"))


def cold_and_warm(game: str, board: str) -> None:
    """Prints the CPU seconds of a first answer, with NumPy's import, and of a second."""
    from bot.engine.solvers import Solvers
    from bot.games import GAMES

    rules, position = GAMES[game].read_position({"board": board, "rules": "dice", "limit": 3})
    solvers = Solvers()
    for _ in range(2):
        start = thread_time()
        solvers.solver(rules).solve(position)
        print(thread_time() - start)


def main() -> None:
    slowest = 0.0
    for game, board in POSITIONS:
        command = [sys.executable, "-m", "benchmarks.dice", game, board]
        runs = [map(float, subprocess.check_output(command).split()) for _ in range(ROUNDS)]
        cold, warm = map(median, zip(*runs, strict=True))
        slowest = max(slowest, cold)
        print(
            f"{game:7} {board:15} cold {cold * 1000:.0f} ms, {cold / TARGET:.2f} of the target   "
            f"warm {warm * 1000:.1f} ms, {cold / warm:.0f}× faster"
        )
    if slowest > TARGET:
        raise SystemExit("A cold position missed the target.")


if __name__ == "__main__":
    cold_and_warm(*sys.argv[1:]) if sys.argv[1:] else main()
