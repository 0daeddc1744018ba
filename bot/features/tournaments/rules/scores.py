"""Points, places and the podium. A medal goes only to someone who has moved and is still in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.entrant import Entrant
from bot.features.tournaments.rules.pairing import Pairing

Series = Mapping[int, Sequence[Pairing]]
"""Each entrant's pairings, by their number."""


class Weighed(NamedTuple):
    """One round. Buchholz adds up the strengths, and Sonneborn-Berger each times its score."""

    strength: float
    score: float


@dataclass(frozen=True, slots=True)
class Score:
    place: int
    entrant: Entrant
    points: float
    buchholz: float
    sonneborn_berger: float
    """All three are multiples of ¼, which floats hold exactly."""
    wins: int
    draws: int
    losses: int
    """These three count only the series that were played."""
    contends: bool
    """Has a medal, or can still have one, if the place is good enough."""


class Place(NamedTuple):
    place: int
    entrant: Entrant


def scores(crosstable: Crosstable) -> tuple[Score, ...]:
    """The rows of the table: by points, Buchholz and then Sonneborn-Berger.

    Those who are level on all three share the place. Whoever cannot have a medal follows the rest.
    """
    series = crosstable.format.counted(crosstable)
    points = crosstable.format.points(series)
    weighed = crosstable.format.weigh(series, points, crosstable.round)

    def unplaced(entrant: Entrant) -> Score:
        number = entrant.number
        played = [pairing.score(number) for pairing in series[number] if pairing.was_played]
        earned = entrant.moved and bool(played or points[number])
        return Score(
            place=0,
            entrant=entrant,
            points=points[number],
            buchholz=sum(strength for strength, _ in weighed[number]),
            sonneborn_berger=sum(strength * score for strength, score in weighed[number]),
            wins=played.count(1),
            draws=played.count(0.5),
            losses=played.count(0),
            contends=not entrant.withdrawn and (earned or crosstable.stage is not Stage.FINISHED),
        )

    rows = sorted(map(unplaced, crosstable.by_seed), key=_merit, reverse=True)
    places: dict[tuple[float, ...], int] = {}
    return tuple(
        replace(row, place=places.setdefault(_merit(row), place))
        for place, row in enumerate(rows, 1)
    )


def podium(crosstable: Crosstable) -> tuple[Place, ...]:
    """The first three places of a finished tournament, each of which may be shared."""
    return tuple(crosstable.format.medals(crosstable)) if crosstable.stage is Stage.FINISHED else ()


def _merit(row: Score) -> tuple[float, ...]:
    return not row.entrant.removed, row.contends, row.points, row.buchholz, row.sonneborn_berger
