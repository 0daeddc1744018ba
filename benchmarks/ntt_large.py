"""4×4 NTT: how long a position takes to solve, and whether Hard as Even wins every match.

Times are CPU time. The exit status is 1 if Hard fails to win a match.
"""

from collections import Counter
from random import Random
from time import process_time

from bot.engine.ntt.solver import NttSolver, create
from bot.engine.ntt.tactics import wins
from bot.engine.solvers import DEFAULT_MEMORY_MB
from bot.games.ntt import NttPosition, NttRules
from bot.games.players import Level
from bot.games.rules import Seat

RULES = NttRules(4)
POSITIONS = 200
MATCHES = 200


def fresh_solver() -> NttSolver:
    """Loaded, and with an empty table."""
    solver = create(DEFAULT_MEMORY_MB * 2**20)(RULES)
    solver.analyst()
    return solver


def random_position(placed: int, rng: Random) -> NttPosition:
    """One with no win in one, which would be too easy."""
    position = RULES.start()
    while position.placed < placed:
        position = RULES.play(position, rng.choice(RULES.moves(position)))
        if wins(bytes(position.cells)):
            position = RULES.start()
    return position


def time_positions(rng: Random) -> None:
    print(f"{POSITIONS} random positions each, from an empty table (target: 95% within 1 s)")
    print("placed  exact   median      95%     most")
    for placed in range(4, 10):
        times, exact = [], 0
        for _ in range(POSITIONS):
            solver, position = fresh_solver(), random_position(placed, rng)
            start = process_time()
            exact += solver.solve(position).exact
            times.append(process_time() - start)
        times.sort()
        marks = (times[POSITIONS // 2], times[POSITIONS * 95 // 100], times[-1])
        print(f"{placed:6} {exact:6}", *(f"{mark:6.3f} s" for mark in marks), flush=True)


def play_matches(rng: Random) -> bool:
    """Each side has a table of its own, so that Odd's searches do not help Even."""
    won: Counter[str] = Counter()
    slowest = dict.fromkeys(Seat, 0.0)
    lengths = []
    opponents = (None, Level.MEDIUM, Level.HARD)
    for match in range(MATCHES):
        levels = (opponents[match % len(opponents)], Level.HARD)
        solvers, position = (fresh_solver(), fresh_solver()), RULES.start()
        while not (result := RULES.result(position)):
            seat, start = position.turn, process_time()
            if level := levels[seat]:
                move = solvers[seat].choose(position, level, rng)
            else:
                move = rng.choice(RULES.moves(position))
            slowest[seat] = max(slowest[seat], process_time() - start)
            position = RULES.play(position, move)
        won[levels[0] or "random"] += result.winner is Seat.SECOND
        lengths.append(position.placed)
    against = ", ".join(f"{count} against {name}" for name, count in won.items())
    print(f"\nHard as Even won {won.total()} of {MATCHES}: {against}")
    print(f"moves in a match: {sum(lengths) / MATCHES:.1f} on average, {max(lengths)} at most")
    print(f"slowest move: {slowest[Seat.SECOND]:.2f} s as Even, {slowest[Seat.FIRST]:.2f} s as Odd")
    return won.total() == MATCHES


def main() -> None:
    time_positions(Random(0))
    if not play_matches(Random(0)):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
