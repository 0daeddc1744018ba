"""What the end of a series means for its pairing."""

from datetime import timedelta

from bot.features.matches.match import Match
from bot.features.matches.series import Leg
from bot.features.tournaments.rules.pairing import Effort, Result
from bot.games.outcome import Outcome, Reason
from bot.games.rules import Seat

_FEW_MOVES = 4
_HASTY = timedelta(seconds=15)


def result_of(outcome: Outcome, leg: Leg | None, moves: int, preset: int) -> Result | None:
    """From how its latest leg ended, after so many moves. Only the first leg can be a no-show."""
    first = Seat.SECOND if leg and leg.number == 2 else Seat.FIRST
    late = outcome.reason in (Reason.TIMED_OUT, Reason.ABORTED)
    if late and first is Seat.FIRST and moves - preset < 2:
        second_absent = moves % 2 if outcome.winner is None else outcome.winner is first
        return Result.SECOND_FORFEITED if second_absent else Result.FIRST_FORFEITED
    if (result := leg.result(outcome) if leg else outcome) is None:
        return None
    if not result.reason.decides:
        return Result.VOID
    if result.winner is None:
        return Result.DRAWN
    return Result.FIRST_WON if result.winner is first else Result.SECOND_WON


def effort_of(match: Match) -> Effort:
    """Of a finished leg. Someone who wants to lose can resign, or walk into a loss at once."""
    assert match.outcome is not None
    few, took = len(match.moves) - match.preset < _FEW_MOVES, match.changed_at - match.created_at
    if match.outcome.reason is Reason.RESIGNED:
        if not match.both_moved:
            return Effort.NONE
        quick = few or took < 2 * _HASTY
    elif match.outcome.reason is Reason.PLAYED_OUT:
        quick = match.fresh and few and took < _HASTY
    else:
        quick = not match.both_moved
    return Effort.QUICK if quick else Effort.FULL


def movers(match: Match) -> tuple[bool, bool]:
    """Whether the pairing's first and its second entrant have moved in this leg."""
    opening = range(match.preset, len(match.moves))[:2]
    seats = {match.position_after(index).turn for index in opening}
    first = Seat.FIRST if match.id == match.series_id else Seat.SECOND
    return first in seats, first.other in seats
