"""Points, places and the podium.

A win, also by forfeit, is 1 point and a draw ½. A bye is 1 point in Swiss; in a round robin it is
a rest, which scores nothing. A medal goes only to someone who has moved and is still in.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.features.tournaments.rules import knockout, tie_breaks
from bot.features.tournaments.rules.entrant import Entrant
from bot.features.tournaments.rules.formats import Format
from bot.features.tournaments.rules.pairing import Pairing
from bot.features.tournaments.rules.tournament import Stage, Tournament


@dataclass(frozen=True, slots=True)
class Standing:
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


@dataclass(frozen=True, slots=True)
class Place:
    place: int
    entrant: Entrant


def points_of(tournament: Tournament) -> dict[int, float]:
    """By entrant's number."""
    points = dict.fromkeys((entrant.number for entrant in tournament.entrants), 0.0)
    for pairing in _counted(tournament):
        for number in pairing.entrants:
            points[number] += pairing.score(number)
    return points


def standings(tournament: Tournament) -> tuple[Standing, ...]:
    """The table of a Swiss or a round robin: by points, Buchholz and then Sonneborn-Berger.

    Those who are level on all three share the place. Whoever cannot have a medal follows the rest.
    """
    points = points_of(tournament)
    series: dict[int, list[Pairing]] = {number: [] for number in points}
    for pairing in _counted(tournament):
        for number in pairing.entrants:
            series[number].append(pairing)
    if tournament.format is Format.ROUND_ROBIN:
        weighed = tie_breaks.round_robin(series, points)
    else:
        weighed = tie_breaks.swiss(series, points, tournament.round)

    def unplaced(entrant: Entrant) -> Standing:
        number = entrant.number
        scores = [pairing.score(number) for pairing in series[number] if pairing.was_played]
        earned = entrant.moved and bool(scores or points[number])
        return Standing(
            place=0,
            entrant=entrant,
            points=points[number],
            buchholz=sum(strength for strength, _ in weighed[number]),
            sonneborn_berger=sum(strength * score for strength, score in weighed[number]),
            wins=scores.count(1),
            draws=scores.count(0.5),
            losses=scores.count(0),
            contends=not entrant.withdrawn and (earned or tournament.stage is not Stage.FINISHED),
        )

    rows = sorted(map(unplaced, tournament.by_seed), key=_merit, reverse=True)
    places: dict[tuple[float, ...], int] = {}
    return tuple(
        replace(row, place=places.setdefault(_merit(row), place))
        for place, row in enumerate(rows, 1)
    )


def podium(tournament: Tournament) -> tuple[Place, ...]:
    """The first three places of a finished tournament, each of which may be shared."""
    if tournament.stage is not Stage.FINISHED:
        return ()
    if tournament.format is Format.KNOCKOUT:
        return tuple(Place(*each) for each in knockout.medals(tournament))
    rows = standings(tournament)
    return tuple(Place(row.place, row.entrant) for row in rows if row.contends and row.place <= 3)


def _counted(tournament: Tournament) -> Iterable[Pairing]:
    rests = tournament.format is Format.ROUND_ROBIN
    return (pairing for pairing in tournament.pairings if pairing.second or not rests)


def _merit(row: Standing) -> tuple[float, ...]:
    return not row.entrant.removed, row.contends, row.points, row.buchholz, row.sonneborn_berger
