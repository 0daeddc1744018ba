"""How well a lost position was defended, and the line that wins a won one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.engine.solver import AnySolver
from bot.games.analysis import Value
from bot.games.players import Level
from bot.games.rules import AnyRules, Seat


@dataclass(frozen=True, slots=True)
class WeakDefence:
    index: int
    tougher: Any
    """The move that Hard plays there."""


def weakest_defence(
    solver: AnySolver, rules: AnyRules, positions: Sequence[Any], moves: Sequence[Any], loser: Seat
) -> WeakDefence | None:
    """The loser's move that made winning easier than Hard's would have, by the widest margin.

    ``positions[i]`` stood before ``moves[i]``. Positions that need a long search are passed over.
    """
    if rules.dice:
        return None
    found, widest = None, 0.0
    for index, (position, move) in enumerate(zip(positions, moves, strict=False)):
        if position.turn is loser and solver.is_quick(position):
            tougher = solver.choose(position, Level.HARD, Random(0))
            played, best = (_ease(solver, rules, rules.play(position, m)) for m in (move, tougher))
            if played - best > widest:
                found, widest = WeakDefence(index, tougher), played - best
    return found


def _ease(solver: AnySolver, rules: AnyRules, position: Any) -> float:
    """The share of the mover's moves that win; 2 if one wins at once, and 3 if they have won."""
    values = solver.score(position)
    if not values:
        return 3
    ends = (rules.result(rules.play(position, move)) for move in values)
    if any(end and end.winner is position.turn for end in ends):
        return 2
    return sum(value is Value.WIN for value in values.values()) / len(values)


def best_line(solver: AnySolver, rules: AnyRules, position: Any) -> Iterator[Any]:
    """Hard against Hard to the end, the same each time. With dice it stops at the next roll."""
    while rules.moves(position):
        move = solver.choose(position, Level.HARD, Random(0))
        yield move
        position = rules.play(position, move)
