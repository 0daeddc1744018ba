"""The first answer on five piles of 25 in games 2 and 3, with no table built. Target: 1 s.

python -m benchmarks.piles
"""

import time

from bot.engine.nim.solver import NimSolver
from bot.games import rules_for


def main() -> None:
    for rule_set in ("game-2", "game-3"):
        for last in ("wins", "loses"):
            rules = rules_for(f"nim:{rule_set}:{last}:25,25,25,25,25")
            began = time.process_time()
            NimSolver(rules).solve(rules.start())
            print(f"{rule_set}, last chip {last}: {time.process_time() - began:.2f} s of CPU")


if __name__ == "__main__":
    main()
