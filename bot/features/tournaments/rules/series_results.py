"""What the end of a series means for its pairing."""

from bot.features.matches.match import Match
from bot.features.tournaments.rules.pairing import Result
from bot.games.rules import Seat


def result_of(match: Match) -> Result | None:
    """``None`` while a second leg is to follow. Only the first leg can be a no-show."""
    if match.result is None:
        return None
    first = Seat.FIRST if match.id == match.series_id else Seat.SECOND
    if match.absent is not None and not match.both_moved and match.id == match.series_id:
        if match.message_id is None:  # There was no board to show up at.
            return Result.VOID
        return Result.FIRST_FORFEITED if match.absent is first else Result.SECOND_FORFEITED
    if not match.result.reason.decides:
        return Result.VOID
    if match.result.winner is None:
        return Result.DRAWN
    return Result.FIRST_WON if match.result.winner is first else Result.SECOND_WON


def movers(match: Match) -> tuple[bool, bool]:
    """Whether the pairing's first and its second entrant have moved in this leg."""
    opening = range(match.preset, len(match.moves))[:2]
    seats = {match.position_after(index).turn for index in opening}
    first = Seat.FIRST if match.id == match.series_id else Seat.SECOND
    return first in seats, first.other in seats
