"""What each of an entrant's rounds is worth in the tie-breaks, by FIDE's C.07 of 2024.

Buchholz adds up the strengths of the rounds, and Sonneborn-Berger each strength times the score.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.features.tournaments.rules.pairing import Pairing


class Weighed(NamedTuple):
    strength: float
    score: float


Series = Mapping[int, Sequence[Pairing]]
"""Each entrant's pairings, by their number."""


def swiss(series: Series, points: Mapping[int, float], rounds: int) -> dict[int, list[Weighed]]:
    """Article 16. A round that was not played counts as one against someone with the entrant's own
    points. To their opponents, each round that they missed after last being there is a draw.
    """
    missed = {n: set(range(1, rounds + 1)) - {p.round for p in own} for n, own in series.items()}
    adjusted = {}
    for number, own in series.items():
        last_there = max((p.round for p in own if number not in p.absent), default=0)
        adjusted[number] = points[number] + sum(r > last_there for r in missed[number]) / 2

    def weighed(number: int, pairing: Pairing) -> Weighed:
        opponent = pairing.opponent_of(number) if pairing.was_played else None
        return Weighed(adjusted[opponent] if opponent else points[number], pairing.score(number))

    return {
        number: [weighed(number, pairing) for pairing in own if not pairing.is_open]
        + [Weighed(points[number], 0)] * len(missed[number])
        for number, own in series.items()
    }


def round_robin(series: Series, points: Mapping[int, float]) -> dict[int, list[Weighed]]:
    """Article 15.2: all have the same opponents, so a forfeit counts like any other series."""
    return {
        number: [
            Weighed(points[opponent], pairing.score(number))
            for pairing in own
            if (opponent := pairing.opponent_of(number)) and not pairing.is_open
        ]
        for number, own in series.items()
    }
