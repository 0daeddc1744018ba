"""Models of people, for the benchmarks that measure how hard something is."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from bot.games.analysis import Value
from bot.games.rules import M


@dataclass(frozen=True, slots=True)
class Model:
    """Finds a best move with the chance ``skill``, and otherwise plays any legal move."""

    skill: float

    def move(self, values: Mapping[M, Value], rng: Random) -> M:
        """``values`` is the solver's ``score`` of the position."""
        if rng.random() < self.skill:
            for value in (Value.WIN, Value.DRAW):
                if best := [move for move in values if values[move] is value]:
                    return rng.choice(best)
        return rng.choice(list(values))
