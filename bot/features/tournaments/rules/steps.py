"""What comes next in a tournament."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.pairing import Result

NO_SHOWS_TO_WITHDRAW = 2


def next_step(crosstable: Crosstable, now: datetime) -> Crosstable:
    """Follows the start, a result, a withdrawal or the time. New pairings come last, and the open
    ones need a match. Pairing a large Swiss round is too slow for the event loop.
    """
    if crosstable.stage is not Stage.RUNNING:
        return crosstable
    if crosstable.format.has_rounds:
        crosstable = _without_no_shows(crosstable)
    # A round of nothing but byes and walkovers is over as soon as it is paired.
    while due := crosstable.format.to_pair(crosstable, now):
        round = crosstable.round + 1
        away = {e.number for e in crosstable.entrants if e.withdrawn or round in e.skips}
        due = [p if p.result is Result.SKIPPED else p.forfeited_by(away) for p in due]
        crosstable = replace(crosstable, pairings=(*crosstable.pairings, *due))
        if crosstable.every:
            break
    over = crosstable.format.is_over(crosstable, now)
    return replace(crosstable, stage=Stage.FINISHED) if over else crosstable


def _without_no_shows(crosstable: Crosstable) -> Crosstable:
    skips = {entrant.number: entrant.skips for entrant in crosstable.entrants}
    missed = Counter(n for p in crosstable.pairings for n in p.absent if p.round not in skips[n])
    for number in (number for number, times in missed.items() if times >= NO_SHOWS_TO_WITHDRAW):
        crosstable = crosstable.withdraw(number, Exit.NO_SHOWS)
    return crosstable
