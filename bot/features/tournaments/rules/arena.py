"""An arena has no rounds: until its time is up, whoever is free is paired again.

Nobody meets their last opponent again while a third player is there. Within that rule as many are
paired as can be, and each of these aims outweighs the later ones:

1. Those who have waited longest play.
2. Nobody has one seat three times more than the other.
3. Opponents are near in the standings, and each has the seat that they have had less.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import combinations

from bot.features.matches.clocks.rules import Clock
from bot.features.tournaments.rules.crosstable import Crosstable
from bot.features.tournaments.rules.entrant import Entrant
from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.rules.pairing import Effort, Pairing, Seats, seated, seats_so_far
from bot.features.tournaments.rules.scores import Series, Weighed, scores
from bot.features.tournaments.rules.swiss import cheapest_matching
from bot.text import msg, msg_in

_BREAK = 3
"""Seconds after a match, to see the result or tap Pause. Breaks end on multiples of this, so that
several players come free together and there is a choice of opponents."""
_WAITING, _LOPSIDED_SEATS, _POINTS_APART, _SAME_SEAT_OWED = 1 << 60, 1 << 40, 8, 16


class Arena(Format):
    name = "arena"
    choice = msg_in("choice", "arena")
    title = msg_in("format", "Arena")
    suits = msg("Ends on time, and people come and go")
    has_rounds = False
    clock = Clock.THREE_PLUS_TWO
    legs = 1

    def rounds(self, players: int, asked: int | None = None) -> int:
        return 0

    def takes_late_joiner(self, crosstable: Crosstable) -> bool:
        return True

    def to_pair(self, crosstable: Crosstable, now: datetime) -> list[Pairing]:
        """All who are paired together share a ``round``, and so a start."""
        free = sorted((at, number) for number, at in free_from(crosstable).items() if at <= now)
        if len(free) < 2 or self.is_over(crosstable, now):
            return []
        queue, seats = [number for _, number in free], seats_so_far(crosstable.pairings)
        matched = cheapest_matching(len(queue), dict(_costs(crosstable, queue, seats)))
        round = crosstable.round + 1
        return [
            seated(round, order, queue[one], queue[other], seats)
            for order, (one, other) in enumerate(matched, len(crosstable.pairings) + 1)
        ]

    def is_over(self, crosstable: Crosstable, now: datetime) -> bool:
        return crosstable.time_is_up(now)

    def next_step_at(self, crosstable: Crosstable, now: datetime) -> datetime | None:
        assert crosstable.ends_at is not None
        return min([crosstable.ends_at, *(at for at in free_from(crosstable).values() if at > now)])

    def counted(self, crosstable: Crosstable) -> Series:
        """A series that outlasts the arena does not score."""
        end = crosstable.ends_at
        return {
            number: [p for p in own if p.result and not (end and p.ended_at and p.ended_at > end)]
            for number, own in crosstable.by_entrant.items()
        }

    def points(self, series: Series) -> dict[int, float]:
        return {number: tally(number, own)[0] for number, own in series.items()}

    def weigh(
        self, series: Series, points: Mapping[int, float], rounds: int
    ) -> dict[int, list[Weighed]]:
        """Only real contests count towards the tie-breaks."""
        real = {n: [p for p in own if p.effort is Effort.FULL] for n, own in series.items()}
        return super().weigh(real, points, rounds)


def tally(number: int, own: Sequence[Pairing]) -> tuple[int, bool]:
    """An entrant's points, and whether their next result counts double.

    A win is 2 and a draw 1, both doubled after two wins in a row. A quick win is neither doubled
    nor part of a row, and scores only once against each opponent.
    """
    points, in_a_row, beaten_quickly = 0, 0, set()
    for pairing in sorted(own, key=lambda pairing: pairing.key):
        won, opponent = pairing.winner == number, pairing.opponent_of(number)
        if won and pairing.effort is not Effort.FULL:
            if pairing.effort is not Effort.NONE and opponent not in beaten_quickly:
                beaten_quickly.add(opponent)
                points += 2
        elif pairing.was_played or number in pairing.absent:
            points += int(2 * pairing.score(number)) * (2 if in_a_row >= 2 else 1)
            in_a_row = in_a_row + 1 if won else 0
    return points, in_a_row >= 2


def present(crosstable: Crosstable) -> list[Entrant]:
    """Those who want opponents. A no-show is paused until they join again."""
    latest = _latest(crosstable)

    def missed(entrant: Entrant, since: datetime) -> bool:
        last = latest.get(entrant.number)
        return bool(last and entrant.number in last.absent and (last.ended_at or since) > since)

    return [
        e for e in crosstable.entrants if e.ready_at and not (e.withdrawn or missed(e, e.ready_at))
    ]


def free_from(crosstable: Crosstable) -> dict[int, datetime]:
    """By number, for those who are present and not playing."""
    latest, free = _latest(crosstable), {}
    for entrant in present(crosstable):
        last = latest.get(entrant.number)
        if entrant.ready_at and not (last and last.is_open):
            rested = _after_break(last.ended_at) if last and last.ended_at else entrant.ready_at
            free[entrant.number] = max(entrant.ready_at, rested)
    return free


def _after_break(ended_at: datetime) -> datetime:
    whole = ended_at.replace(microsecond=0)
    return whole + timedelta(seconds=2 * _BREAK - whole.second % _BREAK)


def _latest(crosstable: Crosstable) -> dict[int, Pairing]:
    in_order = sorted(crosstable.pairings, key=lambda pairing: pairing.order)
    return {number: pairing for pairing in in_order for number in pairing.entrants}


def _costs(
    crosstable: Crosstable, queue: Sequence[int], seats: Mapping[int, Seats]
) -> Iterator[tuple[tuple[int, int], int]]:
    """Each two places in the queue that may meet, and the cost of their meeting."""
    points = {row.entrant.number: int(row.points) for row in scores(crosstable)}
    rank = {number: index for index, number in enumerate(points)}
    others_there = len(present(crosstable)) > 2
    last = {n: p.opponent_of(n) for n, p in _latest(crosstable).items() if others_there}
    for (early, one), (late, other) in combinations(enumerate(queue), 2):
        if last.get(one) != other and last.get(other) != one:
            cost = (early + late) * _WAITING + (rank[one] - rank[other]) ** 2
            cost += (points[one] - points[other]) ** 2 * _POINTS_APART
            if (clash := seats[one].balance * seats[other].balance) > 0:
                lopsided = min(abs(seats[one].balance), abs(seats[other].balance)) >= 2
                cost += _LOPSIDED_SEATS if lopsided else clash * _SAME_SEAT_OWED
            yield (early, late), cost
