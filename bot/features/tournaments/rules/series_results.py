"""What the end of a series means for its pairing."""

from bot.features.matches.match import Match
from bot.features.matches.series import Leg
from bot.features.tournaments.rules.pairing import Result
from bot.games.outcome import Outcome, Reason
from bot.games.rules import Seat


def result_of(outcome: Outcome, leg: Leg | None, moves: int, preset: int) -> Result | None:
    """From how its latest leg ended, after so many moves. Only the first leg can be a no-show."""
    first = Seat.SECOND if leg and leg.number == 2 else Seat.FIRST
    late = outcome.reason in (Reason.TIMED_OUT, Reason.ABORTED)
    if late and first is Seat.FIRST and moves - preset < 2:
        return Result.SECOND_FORFEITED if moves % 2 else Result.FIRST_FORFEITED
    if (result := leg.result(outcome) if leg else outcome) is None:
        return None
    if not result.reason.decides:
        return Result.VOID
    if result.winner is None:
        return Result.DRAWN
    return Result.FIRST_WON if result.winner is first else Result.SECOND_WON


def movers(match: Match) -> tuple[bool, bool]:
    """Whether the pairing's first and its second entrant have moved in this leg."""
    opening = range(match.preset, len(match.moves))[:2]
    seats = {match.position_after(index).turn for index in opening}
    first = Seat.FIRST if match.id == match.series_id else Seat.SECOND
    return first in seats, first.other in seats
