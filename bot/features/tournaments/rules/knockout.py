"""The knockout bracket, and the pairings that follow from it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.rules.pairing import Pairing, Result, bye, seated, seats_so_far
from bot.features.tournaments.rules.scores import Place
from bot.text import msg, msg_in

MOST_REPLAYS = 2
"""Further series after a drawn or void one. Then the higher seed goes through."""


@dataclass(frozen=True, slots=True)
class Tie:
    """One box of the bracket. Its winner goes to tie ``(order + 1) // 2`` of the next round."""

    round: int
    order: int
    upper: int | None
    lower: int | None
    """Entrants' numbers. ``None`` is nobody if the tie is decided, and else not yet known."""
    series: tuple[Pairing, ...] = ()
    decided: bool = False
    winner: int | None = None
    """A decided tie has none if all its entrants forfeited."""

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(number for number in (self.upper, self.lower) if number is not None)

    @property
    def won_on_seed(self) -> bool:
        level = len(self.series) > MOST_REPLAYS and self.series[-1].winner is None
        return level and self.winner is not None


Bracket = tuple[tuple[Tie, ...], ...]
"""Every round from the first to the final, each with its ties from top to bottom."""


def bracket(crosstable: Crosstable) -> Bracket:
    """Empty before the start. Voiding a result of an earlier round changes no later round."""
    if not any(entrant.seed for entrant in crosstable.entrants):
        return ()
    seeds = {entrant.number: entrant.seed for entrant in crosstable.entrants}
    series = defaultdict[tuple[int, int], list[Pairing]](list)
    paired = defaultdict[int, set[int]](set)
    for pairing in sorted(crosstable.pairings, key=lambda pairing: pairing.key):
        series[pairing.round, pairing.order].append(pairing)
        paired[pairing.round].update(pairing.entrants)

    numbers = {seed: number for number, seed in seeds.items()}
    lines = [numbers.get(seed) for seed in _seed_order(crosstable.rounds)]
    known = [True] * len(lines)
    rounds = []
    for round in range(1, crosstable.rounds + 1):
        ties = []
        for order, top in enumerate(range(0, len(lines), 2), 1):
            upper, lower = lines[top : top + 2]
            played = tuple(series[round, order])
            if went_on := paired[round + 1]:
                decided, winner = True, next((n for n in (upper, lower) if n in went_on), None)
            elif played:
                decided, winner = _verdict(played[-1], seeds)
            else:
                empty = upper is None and lower is None
                decided, winner = empty and all(known[top : top + 2]), None
            decided = decided or crosstable.stage is Stage.FINISHED
            ties.append(Tie(round, order, upper, lower, played, decided, winner))
        rounds.append(tuple(ties))
        lines, known = [tie.winner for tie in ties], [tie.decided for tie in ties]
    return tuple(rounds)


class Knockout(Format):
    name = "knockout"
    choice = msg_in("choice", "knockout")
    title = msg_in("format", "Knockout")
    bye_means = msg("You go through to the next round.")
    suits = msg("Builds up to a final, and whoever loses is out")
    has_bracket = True

    def rounds(self, players: int, asked: int | None = None) -> int:
        return (players - 1).bit_length()

    def to_pair(self, crosstable: Crosstable, now: datetime) -> list[Pairing]:
        """A level tie has a further series at once, with the seats changed."""
        ties = bracket(crosstable)[crosstable.round - 1] if crosstable.pairings else ()
        latest = [tie.series[-1] for tie in ties if tie.series and not tie.decided]
        return [
            Pairing(last.round, last.order, last.second, last.first, replay=last.replay + 1)
            for last in latest
            if not last.is_open and last.second is not None
        ] or super().to_pair(crosstable, now)

    def next_round(self, crosstable: Crosstable) -> list[Pairing]:
        seats = seats_so_far(crosstable.pairings)
        pairings = []
        for tie in bracket(crosstable)[crosstable.round]:
            match tie.entrants:
                case (alone,):
                    pairings.append(bye(tie.round, tie.order, alone))
                case (upper, lower):
                    pairings.append(seated(tie.round, tie.order, upper, lower, seats))
        return pairings

    def medals(self, crosstable: Crosstable) -> list[Place]:
        """The semi-finalists share third place, and the finalists of a void final second.

        Each moves up past those who are removed, so a finalist who is left alone is the champion.
        """
        places, stayed_away = {}, set[int]()
        for ties in bracket(crosstable)[-2:]:
            for tie in ties:
                for number in tie.entrants:
                    places[number] = crosstable.rounds - tie.round + 2 - (number == tie.winner)
                if tie.winner is None and tie.series:
                    stayed_away.update(tie.series[-1].absent)
        removed = [
            places[e.number] for e in crosstable.entrants if e.removed and e.number in places
        ]
        won = [
            Place(place - sum(other < place or other == place == 2 for other in removed), entrant)
            for entrant in crosstable.by_seed
            if (place := places.get(entrant.number)) and entrant.number not in stayed_away
            if entrant.moved and not entrant.withdrawn
        ]
        return sorted(won, key=lambda medal: medal.place)


def _seed_order(rounds: int) -> list[int]:
    """Such as 1, 8, 4, 5, 2, 7, 3, 6: the best meet last, and they have the byes."""
    order = [1]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def _verdict(latest: Pairing, seeds: dict[int, int]) -> tuple[bool, int | None]:
    """Whether a tie is decided, and for whom."""
    if latest.result not in (Result.DRAWN, Result.VOID):
        return not latest.is_open, latest.winner
    if latest.replay < MOST_REPLAYS:
        return False, None
    return True, min(latest.entrants, key=seeds.__getitem__)
