"""What comes next in a tournament."""

from collections import Counter
from dataclasses import replace

from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.entrant import Exit

NO_SHOWS_TO_WITHDRAW = 2


def next_step(crosstable: Crosstable) -> Crosstable:
    """Follows the start, a result or a withdrawal. New pairings come last, and the open ones need
    a match. Pairing a large Swiss round is too slow for the event loop.
    """
    if crosstable.stage is not Stage.RUNNING:
        return crosstable
    missed = Counter(number for pairing in crosstable.pairings for number in pairing.absent)
    for number in (number for number, times in missed.items() if times >= NO_SHOWS_TO_WITHDRAW):
        crosstable = crosstable.withdraw(number, Exit.NO_SHOWS)
    gone = {entrant.number for entrant in crosstable.entrants if entrant.withdrawn}
    # A round of nothing but byes and walkovers is over as soon as it is paired.
    while due := [pairing.forfeited_by(gone) for pairing in crosstable.format.to_pair(crosstable)]:
        crosstable = replace(crosstable, pairings=(*crosstable.pairings, *due))
    over = crosstable.format.is_over(crosstable)
    return replace(crosstable, stage=Stage.FINISHED) if over else crosstable
