"""What comes next in a tournament."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.pairing import Pairing

NO_SHOWS_TO_WITHDRAW = 2


@dataclass(frozen=True, slots=True)
class Step:
    """The changes to store and to announce. With none, there is only waiting to do."""

    crosstable: Crosstable
    """With all of the changes made."""
    withdrawn: tuple[int, ...] = ()
    """The entrants who are now out for their no-shows."""
    forfeited: tuple[Pairing, ...] = ()
    """Were open, and now have a result because of a withdrawal. Their boards should be ended."""
    paired: tuple[Pairing, ...] = ()
    """New pairings. The open ones need a board; byes and walkovers come with their result."""
    finished: bool = False
    """The tournament ends with this step."""

    @property
    def waits(self) -> bool:
        return not (self.withdrawn or self.forfeited or self.paired or self.finished)


def next_step(crosstable: Crosstable) -> Step:
    """Follows the start, a result or a withdrawal. Asked again about its own outcome, it waits.

    Afterwards a tournament that is still running has an open pairing, and no open pairing holds a
    withdrawn entrant. Pairing a large Swiss round is too slow for the event loop.
    """
    if crosstable.stage is not Stage.RUNNING:
        return Step(crosstable)
    no_shows = _out_for_no_shows(crosstable)
    for number in no_shows:
        crosstable = crosstable.withdraw(number, Exit.NO_SHOWS)
    gone = {entrant.number for entrant in crosstable.entrants if entrant.withdrawn}

    forfeited = tuple(
        pairing.forfeited_by(gone)
        for pairing in crosstable.pairings
        if pairing.is_open and gone.intersection(pairing.entrants)
    )
    for pairing in forfeited:
        assert pairing.result
        crosstable = crosstable.record(pairing.key, pairing.result)

    paired: list[Pairing] = []
    # A round of nothing but byes and walkovers is over as soon as it is paired.
    while due := [pairing.forfeited_by(gone) for pairing in crosstable.format.to_pair(crosstable)]:
        paired += due
        crosstable = replace(crosstable, pairings=(*crosstable.pairings, *due))

    finished = crosstable.format.is_over(crosstable)
    if finished:
        crosstable = replace(crosstable, stage=Stage.FINISHED)
    return Step(crosstable, no_shows, forfeited, tuple(paired), finished)


def _out_for_no_shows(crosstable: Crosstable) -> tuple[int, ...]:
    missed = Counter(number for pairing in crosstable.pairings for number in pairing.absent)
    return tuple(
        entrant.number
        for entrant in crosstable.by_seed
        if not entrant.withdrawn and missed[entrant.number] >= NO_SHOWS_TO_WITHDRAW
    )
