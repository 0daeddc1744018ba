"""Swiss rounds for 256 players, beside pairing down the table. Target: under a second a round."""

from dataclasses import replace
from datetime import UTC, datetime
from importlib import import_module
from random import Random
from time import process_time

from bot.features.tournaments.rules import SWISS
from bot.features.tournaments.rules.crosstable import MOST_ROUNDS, Crosstable, next_step
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.pairing import Pairing, Result

PLAYERS = SWISS.most_players
TARGET = 1.0
FIELDS = {
    "mixed results": (Result.FIRST_WON, Result.SECOND_WON, Result.DRAWN),
    "first seat wins": (Result.FIRST_WON,),
    "all drawn": (Result.DRAWN,),
}


def down_the_table(crosstable: Crosstable) -> list[tuple[int, int]]:
    """As by hand: each takes the next whom they have not met. It ignores seats."""
    points = SWISS.points(crosstable.by_entrant)
    met = {frozenset(pairing.entrants) for pairing in crosstable.pairings}
    waiting = [entrant.number for entrant in crosstable.by_seed if not entrant.withdrawn]
    waiting.sort(key=points.__getitem__, reverse=True)
    pairs = []
    while len(waiting) > 1:
        one = waiting.pop(0)
        other = next((n for n in waiting if frozenset((one, n)) not in met), waiting[0])
        waiting.remove(other)
        pairs.append((one, other))
    return pairs


def play(results: tuple[Result, ...], random: Random) -> tuple[list[float], list[float]]:
    """Each round's seconds, both ways. One player leaves halfway, so that there are byes."""

    def settled(pairing: Pairing) -> Pairing:
        return replace(pairing, result=random.choice(results)) if pairing.is_open else pairing

    crosstable = Crosstable.create(SWISS, MOST_ROUNDS)
    for _ in range(PLAYERS):
        crosstable = crosstable.join(random.gauss(1500, 200))
    crosstable = crosstable.start(random)
    matched, plain = [], []
    for round in range(1, MOST_ROUNDS + 1):
        if round == MOST_ROUNDS // 2:
            crosstable = crosstable.withdraw(1, Exit.LEFT)
        start = process_time()
        down_the_table(crosstable)
        middle = process_time()
        after = next_step(crosstable, datetime.now(UTC))
        matched.append(process_time() - middle)
        plain.append(middle - start)
        if (paired := len(after.pairings) - len(crosstable.pairings)) != PLAYERS // 2:
            raise SystemExit(f"Round {round} has {paired} pairings.")
        crosstable = replace(after, pairings=tuple(map(settled, after.pairings)))
    return matched, plain


def main() -> None:
    start = process_time()
    import_module("rustworkx")
    print(f"importing rustworkx, once: {(process_time() - start) * 1000:.0f} ms")
    slowest = 0.0
    for name, results in FIELDS.items():
        matched, plain = play(results, Random(1))
        slowest = max(slowest, *matched)
        print(
            f"{name:16} slowest of {len(matched)} rounds {max(matched) * 1000:.0f} ms   "
            f"down the table {max(plain) * 1000:.1f} ms   {max(matched) / max(plain):.0f}× as long"
        )
    if slowest >= TARGET:
        raise SystemExit(f"A round took {slowest:.2f} s.")


if __name__ == "__main__":
    main()
