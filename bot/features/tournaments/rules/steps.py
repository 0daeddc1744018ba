"""What comes next in a tournament."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.features.tournaments.rules import knockout, round_robin, swiss
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.formats import Format
from bot.features.tournaments.rules.pairing import Pairing
from bot.features.tournaments.rules.tournament import Stage, Tournament

NO_SHOWS_TO_WITHDRAW = 2

_NEXT_ROUND = {
    Format.SWISS: swiss.next_round,
    Format.KNOCKOUT: knockout.next_round,
    Format.ROUND_ROBIN: round_robin.next_round,
}


@dataclass(frozen=True, slots=True)
class Step:
    """The changes to store and to announce. With none, there is only waiting to do."""

    tournament: Tournament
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


def next_step(tournament: Tournament) -> Step:
    """Follows the start, a result or a withdrawal. Asked again about its own outcome, it waits.

    Afterwards a tournament that is still running has an open pairing, and no open pairing holds a
    withdrawn entrant. Pairing a large Swiss round is too slow for the event loop.
    """
    if tournament.stage is not Stage.RUNNING:
        return Step(tournament)
    no_shows = _out_for_no_shows(tournament)
    for number in no_shows:
        tournament = tournament.withdraw(number, Exit.NO_SHOWS)
    gone = {entrant.number for entrant in tournament.entrants if entrant.withdrawn}

    forfeited = tuple(
        pairing.forfeited_by(gone)
        for pairing in tournament.pairings
        if pairing.is_open and gone.intersection(pairing.entrants)
    )
    for pairing in forfeited:
        assert pairing.result
        tournament = tournament.record(pairing.key, pairing.result)

    paired: list[Pairing] = []
    # A round of nothing but byes and walkovers is over as soon as it is paired.
    while due := [pairing.forfeited_by(gone) for pairing in _due(tournament)]:
        paired += due
        tournament = replace(tournament, pairings=(*tournament.pairings, *due))

    finished = not any(pairing.is_open for pairing in tournament.pairings)
    if finished:
        tournament = replace(tournament, stage=Stage.FINISHED)
    return Step(tournament, no_shows, forfeited, tuple(paired), finished)


def _out_for_no_shows(tournament: Tournament) -> tuple[int, ...]:
    missed = Counter(number for pairing in tournament.pairings for number in pairing.absent)
    return tuple(
        entrant.number
        for entrant in tournament.by_seed
        if not entrant.withdrawn and missed[entrant.number] >= NO_SHOWS_TO_WITHDRAW
    )


def _due(tournament: Tournament) -> list[Pairing]:
    if tournament.format is Format.KNOCKOUT and (replays := knockout.replays(tournament)):
        return replays
    playing = any(pairing.is_open for pairing in tournament.pairings)
    if playing or tournament.round >= tournament.rounds:
        return []
    return _NEXT_ROUND[tournament.format](tournament)
