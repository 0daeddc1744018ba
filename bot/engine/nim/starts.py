"""Fresh Nim starts: new piles of about the size asked for."""

from collections.abc import Iterator
from random import Random

from bot.engine.nim.theorems import is_lost
from bot.engine.solvers import Solvers
from bot.engine.starts import Start, suits_dice
from bot.engine.taking import wins_by_parity
from bot.games.nim import (
    LARGEST_PILE,
    LARGEST_SINGLE_PILE,
    MOST_PILES,
    NimMove,
    NimPosition,
    NimRules,
)
from bot.games.rules import Seat, replay
from bot.games.taking import LEAST_CHIPS, RuleSet

Candidate = tuple[NimRules, list[NimMove]]
"""A variant and its preset moves."""

_DRAWS = 600
"""At the size asked for, and then at any size, for a player who has seen all the nearer ones."""
_LARGEST_PRESET_LIMIT = 6


def candidates(
    solvers: Solvers, rules: NimRules, winner: Seat | None, rng: Random
) -> Iterator[Start]:
    draws = {RuleSet.CLASSIC: _several_piles, RuleSet.DICE: _dice_piles}
    limited = _several_piles if len(rules.piles) > 1 else _single_piles
    for fresh, moves in draws.get(rules.taking.rule_set, limited)(rules, rng):
        position = replay(fresh, moves)[-1]
        if sum(position.piles) >= LEAST_CHIPS and _suits(solvers, fresh, position, winner):
            yield Start(fresh.key, tuple(map(str, moves)))


def _several_piles(asked: NimRules, rng: Random) -> Iterator[Candidate]:
    """At least three, and no two alike, so that copying the opponent never wins."""
    if asked.taking.rule_set is RuleSet.CLASSIC:
        smallest, bounds = 1, [min(max(*asked.piles, 7) + 2, LARGEST_PILE), LARGEST_PILE]
    else:  # In games 1 to 3, a pile of 1 or 2 would leave too little to choose.
        smallest, bounds = 3, [max(*asked.piles, 9), 13, LARGEST_PILE]
    for largest in bounds:
        for _ in range(_DRAWS):
            piles = rng.sample(range(smallest, largest + 1), max(len(asked.piles), 3))
            yield NimRules(tuple(sorted(piles)), asked.taking), []


def _dice_piles(asked: NimRules, rng: Random) -> Iterator[Candidate]:
    """Three of 2 to 7, whatever was asked: on larger piles the early moves hardly matter."""
    for count, largest in ((3, 7), (4, 7), (MOST_PILES, 9)):
        for _ in range(_DRAWS):
            piles = rng.choices(range(2, largest + 1), k=count)
            yield NimRules(tuple(sorted(piles)), asked.taking), []


def _single_piles(asked: NimRules, rng: Random) -> Iterator[Candidate]:
    """Those within a third of the size asked for come first, and then the nearest.

    Where the last chip loses, a free opening move would take all but one, so one is preset.
    """
    taking, wanted = asked.taking, asked.piles[0]
    reach = max(wanted // 3, 6)
    sizes = range(LEAST_CHIPS, LARGEST_SINGLE_PILE + 1)
    for size in sorted(sizes, key=lambda size: (max(abs(size - wanted), reach), rng.random())):
        moves = []
        if taking.factor and taking.misere:
            moves = [NimMove(0, rng.randint(2, _LARGEST_PRESET_LIMIT // taking.factor))]
        yield NimRules((size,), taking), moves


def _suits(solvers: Solvers, rules: NimRules, position: NimPosition, winner: Seat | None) -> bool:
    if rules.dice:
        return suits_dice(solvers.solver(rules).solve(position).chance, winner)
    if wins_by_parity(rules.taking, 1, sum(position.piles) - 1):
        return False
    return winner in (
        None,
        position.turn.other if is_lost(rules.taking, position) else position.turn,
    )
