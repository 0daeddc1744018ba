"""Points, tie-breaks and the podium.

A win is 1 point and a draw ½. Buchholz adds up the points of an entrant's opponents, and
Sonneborn-Berger adds up each opponent's points times what the entrant scored against them.

In Swiss, a bye or a win by forfeit is 1 point, and counts in both tie-breaks as a win over someone
with the entrant's own points, so that having no opponent is no handicap. A series that the entrant
forfeited, a void one and a missed round add nothing.

In a round robin all have the same opponents, so each counts however the series ended. A bye there
is a rest, which scores nothing.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.domain.tournaments.entrant import Entrant, Exit
from bot.domain.tournaments.formats import Format
from bot.domain.tournaments.knockout import bracket
from bot.domain.tournaments.pairing import Pairing, Result
from bot.domain.tournaments.tournament import Stage, Tournament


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
    forfeits: int


@dataclass(frozen=True, slots=True)
class Place:
    place: int
    entrant: Entrant


def points_of(tournament: Tournament) -> dict[int, float]:
    """By entrant's number."""
    points = dict.fromkeys((entrant.number for entrant in tournament.entrants), 0.0)
    for pairing in _counted(tournament):
        for number in pairing.entrants:
            points[number] += _score(pairing, number)
    return points


def standings(tournament: Tournament) -> tuple[Standing, ...]:
    """By points, Buchholz, Sonneborn-Berger and then seed, so no place is shared.

    A knockout ranks by the round reached, and then by seed.
    """
    points = points_of(tournament)
    series = defaultdict[int, list[Pairing]](list)
    for pairing in _counted(tournament):
        for number in pairing.entrants:
            series[number].append(pairing)
    rows = [
        _standing(entrant, series[entrant.number], points, tournament.format)
        for entrant in tournament.by_seed
    ]
    if tournament.format is Format.KNOCKOUT:
        reached = _rounds_reached(tournament)
        rows.sort(key=lambda row: -reached[row.entrant.number])
    else:
        rows.sort(key=lambda row: (-row.points, -row.buchholz, -row.sonneborn_berger))
    rows.sort(key=lambda row: row.entrant.withdrawn is Exit.REMOVED)
    return tuple(replace(row, place=place) for place, row in enumerate(rows, 1))


def podium(tournament: Tournament) -> tuple[Place, ...]:
    """The first three places of a finished tournament. A knockout's semi-finalists share third.

    It leaves out the removed and those who never took part. In a table the next move up. In a
    knockout the place stays empty, and a tie that nobody won gives a place to neither.
    """
    if tournament.stage is not Stage.FINISHED:
        return ()
    rows = [row for row in standings(tournament) if row.entrant.withdrawn is not Exit.REMOVED]
    if tournament.format is not Format.KNOCKOUT:
        best = [row.entrant for row in rows if _took_part(row)][:3]
        return tuple(Place(place, entrant) for place, entrant in enumerate(best, 1))
    reached = _rounds_reached(tournament)
    unwon = [tie for ties in bracket(tournament) for tie in ties if tie.winner is None]
    rows = [row for row in rows if not any(row.entrant.number in tie.entrants for tie in unwon)]
    places = [(tournament.rounds + 2 - reached[row.entrant.number], row) for row in rows]
    return tuple(
        Place(place, row.entrant)
        for place, row in places
        if place == 1 or (place <= 3 and _took_part(row))
    )


def champion(tournament: Tournament) -> Entrant | None:
    return next((each.entrant for each in podium(tournament) if each.place == 1), None)


def _counted(tournament: Tournament) -> Iterable[Pairing]:
    settled = (pairing for pairing in tournament.pairings if not pairing.is_open)
    if tournament.format is Format.ROUND_ROBIN:
        return (pairing for pairing in settled if pairing.second is not None)
    return settled


def _score(pairing: Pairing, number: int) -> float:
    return 0.5 if pairing.result is Result.DRAWN else float(pairing.winner == number)


def _standing(
    entrant: Entrant, series: list[Pairing], points: dict[int, float], format: Format
) -> Standing:
    """With no place as yet."""
    number = entrant.number
    buchholz = sonneborn_berger = 0.0
    for pairing in series:
        opponent, score = pairing.opponent_of(number), _score(pairing, number)
        if opponent is not None and (pairing.was_played or format is Format.ROUND_ROBIN):
            strength = points[opponent]
        else:
            strength = points[number] if score else 0.0
        buchholz += strength
        sonneborn_berger += strength * score
    scores = [_score(pairing, number) for pairing in series if pairing.was_played]
    return Standing(
        place=0,
        entrant=entrant,
        points=points[number],
        buchholz=buchholz,
        sonneborn_berger=sonneborn_berger,
        wins=scores.count(1),
        draws=scores.count(0.5),
        losses=scores.count(0),
        forfeits=sum(number in pairing.absent for pairing in series),
    )


def _rounds_reached(tournament: Tournament) -> defaultdict[int, int]:
    """Winning a tie reaches the round after it, even after the final."""
    reached = defaultdict[int, int](int)
    for ties in bracket(tournament):
        for tie in ties:
            for number in tie.entrants:
                reached[number] = tie.round + (number == tie.winner)
    return reached


def _took_part(row: Standing) -> bool:
    """Played a series, or was only ever left without an opponent."""
    return row.wins + row.draws + row.losses > 0 or (row.points > 0 and not row.forfeits)
