"""Sharing out the first seat."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.features.tournaments.rules.pairing import Pairing


class Seats(NamedTuple):
    """An entrant's seats so far. Of two entrants, the lesser is owed the first seat."""

    balance: int = 0
    """First seats less second seats."""
    latest: int = 0
    """1 if the latest was the first seat, and -1 if it was the second."""


def seats_so_far(pairings: Iterable[Pairing]) -> defaultdict[int, Seats]:
    """By entrant. Only a series that was played counts."""
    seats = defaultdict[int, Seats](Seats)
    for pairing in sorted(pairings, key=lambda pairing: pairing.key):
        if pairing.was_played:
            for number, seat in zip(pairing.entrants, (1, -1), strict=True):
                seats[number] = Seats(seats[number].balance + seat, seat)
    return seats


def seated(round: int, order: int, one: int, other: int, seats: dict[int, Seats]) -> Pairing:
    """Where neither is owed the first seat, ``one`` has it on every other pairing."""
    owed = seats[one] < seats[other] if seats[one] != seats[other] else (round + order) % 2 == 0
    return Pairing(round, order, one, other) if owed else Pairing(round, order, other, one)
