"""TacTix on large boards: unseen positions, Hard's record on 6×6, and peak memory.

Times are CPU seconds of one thread. The exit status is 1 if Hard loses or a value is inexact.
"""

import resource
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles
from time import thread_time

from bot.engine.solvers import DEFAULT_MEMORY_MB, Solvers
from bot.engine.tactix.book import BOOKED
from bot.engine.tactix.table import Table
from bot.games.analysis import Value
from bot.games.grid import cells_of, chips_of
from bot.games.players import Level
from bot.games.rules import Seat
from bot.games.shapes import read_shape
from bot.games.tactix import Tactix, TactixPosition, TactixRules
from bot.games.taking import WITHOUT_DICE, Last, Taking

BOARD = read_shape("6x6")
TAKINGS = [Taking(rule_set, last) for rule_set in WITHOUT_DICE for last in Last]
MATCHES = 200


def position(chips: int, rng: Random) -> TactixPosition:
    return TactixPosition(chips_of(rng.sample(cells_of(BOARD.chips), chips)))


def warm_up(engine: Solvers) -> None:
    rules = Tactix().variant({}, Random(0))
    engine.solver(rules).solve(rules.start())


def unseen(title: str, takings: list[Taking], sizes: list[int], method: str = "solve") -> int:
    """Times one call for each size, with empty tables. Returns how many were not exact."""
    rng, times, inexact = Random(title), [], 0
    for number, chips in enumerate(sizes):
        taking = takings[number % len(takings)]
        engine = Solvers()
        warm_up(engine)
        call = getattr(engine.solver(TactixRules(BOARD, taking)), method)
        start = thread_time()
        found = call(position(chips, rng))
        times.append(thread_time() - start)
        inexact += Value.UNKNOWN in (found.values() if method == "score" else [found.value])
    print(
        f"{title:38} {len(times):3} positions   median {median(times):.3f}   "
        f"95% {quantiles(times, n=20, method='inclusive')[-1]:.3f}   slowest {max(times):.3f}   "
        f"inexact {inexact}"
    )
    return inexact


def matches(engine: Solvers) -> int:
    """Hard in the second seat, which wins 6×6 under all four. Returns how many it lost."""
    won, slowest = 0, 0.0
    for seed in range(MATCHES):
        rng, rules = Random(seed), TactixRules(BOARD, BOOKED[seed % len(BOOKED)])
        opponent = (None, Level.MEDIUM, Level.HARD)[seed % 3]
        solver, now = engine.solver(rules), rules.start()
        while not (result := rules.result(now)):
            level = Level.HARD if now.turn is Seat.SECOND else opponent
            start = thread_time()
            move = solver.choose(now, level, rng) if level else rng.choice(rules.moves(now))
            slowest = max(slowest, thread_time() - start)
            now = rules.play(now, move)
        won += result.winner is Seat.SECOND
    print(f"Hard won {won} of {MATCHES} on 6×6; the slowest move of either seat took {slowest:.2f}")
    return MATCHES - won


def peak_mib() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def memory(engine: Solvers) -> None:
    """Comes first, since the process's peak cannot be reset."""
    Table(BOOKED[0], 2**21 - 1)  # Loads the kernel.
    before, rng = peak_mib(), Random(0)
    warm_up(engine)
    jobs = [(taking, position(chips, rng)) for chips in range(20, 30) for taking in TAKINGS]
    rng.shuffle(jobs)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda job: engine.solver(TactixRules(BOARD, job[0])).solve(job[1]), jobs))
    print(
        f"{len(jobs)} positions on 8 threads raised the peak memory by {peak_mib() - before:.0f} "
        f"MiB, to {peak_mib():.0f}; TacTix may use {DEFAULT_MEMORY_MB * 3 // 4}"
    )


def main() -> None:
    memory(Solvers())
    faults = 0
    for rule_set in WITHOUT_DICE:
        faults += unseen(f"25 chips, {rule_set}", [Taking(rule_set, e) for e in Last], [25] * 20)
    large = [chips for chips in range(26, 37) for _ in range(12)]
    faults += unseen("26 to 36 chips, classic and game-1", list(BOOKED), large)
    faults += unseen("the same, scoring every move", list(BOOKED), large[::3], "score")
    limited = [taking for taking in TAKINGS if taking.factor]
    faults += unseen("26 to 28 chips, games 2 and 3", limited, [26, 27, 28] * 4)
    unseen("29 to 36 chips, games 2 and 3", limited, sorted([*range(29, 37)] * 4))
    faults += matches(Solvers())
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
