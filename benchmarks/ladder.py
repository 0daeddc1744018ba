"""Model players against every rung, in the games named or else in all.

Targets: the weakest beats rung 1 four times in five; each one's wins fall rung by rung, never by
more than 25 points; perfect play always wins; a rung's move takes under 50 ms.
"""

import gc
import sys
from functools import cache
from itertools import pairwise
from random import Random
from time import thread_time
from typing import Any

from benchmarks.models import Model
from bot.engine.solvers import Solvers
from bot.features.ladder.opponents import RUNGS, opponent
from bot.features.ladder.starts import find_start
from bot.features.lessons.courses.study import Study
from bot.games import GAMES

MATCHES = {0.3: 2000, 0.6: 2000, 0.9: 4000, 1.0: 300}
"""On each rung, by the model's skill. The steps are smallest for the third."""
STARTS = 100
SLOWEST = 0.05


def measure(solvers: Solvers, game: str) -> tuple[dict[float, list[float]], float]:
    """Each model's wins in 100 on each rung, and the CPU seconds of the slowest move."""
    rules, rng = GAMES[game].variant({}, Random(0)), Random(game)
    solver = solvers.solver(rules)
    score, play, result = cache(solver.score), cache(rules.play), cache(rules.result)
    slowest = 0.0

    @cache
    def options(rung: int, position: Any) -> list[Any]:
        nonlocal slowest
        began = thread_time()
        found = opponent(game, rung).options(Study(solver, rules, position), rng)
        slowest = max(slowest, thread_time() - began)
        return found

    def wins(model: Model, rung: int, position: Any) -> bool:
        seat = position.turn
        while not (end := result(position)):
            own = position.turn is seat
            move = model.move(score(position), rng) if own else rng.choice(options(rung, position))
            position = play(position, move)
        return end.winner is seat

    shares: dict[float, list[float]] = {skill: [] for skill in MATCHES}
    for rung in range(1, RUNGS + 1):
        wanted = opponent(game, rung).starts
        starts = [find_start(solvers, game, wanted, (), rng)[0].position for _ in range(STARTS)]
        for skill, count in MATCHES.items():
            won = sum(wins(Model(skill), rung, starts[i % STARTS]) for i in range(count))
            shares[skill].append(100 * won / count)
    return shares, slowest


def main() -> None:
    gc.disable()  # Or a move is charged for sweeping the answers that are kept here.
    solvers, missed = Solvers(), []
    for game in sys.argv[1:] or GAMES:
        shares, slowest = measure(solvers, game)
        print(f"{game}: wins in 100 on rungs 1 to {RUNGS}; slowest move {slowest * 1000:.1f} ms")
        for skill, row in shares.items():
            print(f"  {skill:4.0%}", *(f"{share:5.1f}" for share in row), flush=True)
        perfect = shares.pop(1.0)
        steps = [low - high for row in shares.values() for low, high in pairwise(row)]
        graded = shares[0.3][0] >= 80 and all(0 < step <= 25 for step in steps)
        if not graded or min(perfect) < 100 or slowest >= SLOWEST:
            missed.append(game)
    if missed:
        raise SystemExit(f"Missed a target: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
