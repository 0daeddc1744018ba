"""How a series of two legs stands."""

from bot.features.matches.match import Match
from bot.features.matches.series import Leg
from bot.games.outcome import points
from bot.games.rules import Seat
from bot.text import Text, lines, msg
from cogs.kit.markup import about, bold, name


def score(match: Match, leg: Leg, seat: Seat) -> str:
    """With that seat's points first."""
    scored = leg.score(match.outcome)
    return f"{points(scored[seat])}–{points(scored[seat.other])}"


def series_state(match: Match, leg: Leg) -> Text:
    """The challenger stands on the left in both legs."""
    standing = msg(
        "Match {leg} of 2: {host} **{score}** {guest}",
        leg=leg.number,
        host=name(match.player(match.host)),
        score=score(match, leg, match.host),
        guest=name(match.player(match.host.other)),
    )
    if match.next_leg_id:
        return lines(standing, msg("The second one is match #{number}.", number=match.next_leg_id))
    if leg.number == 1 and series_result(match):
        return lines(standing, msg("An absent player loses the second match too."))
    return standing


def series_result(match: Match) -> Text | None:
    """Nothing, unless this match has decided a series of two legs."""
    result = match.result
    if not (match.leg and result and result.reason.decides):
        return None
    if result.winner is None:
        return msg("The series is drawn.")
    winner, former = match.player(result.winner), msg("**A former player** wins the series.")
    return about(winner, msg("{winner} wins the series."), former=former)(winner=bold(winner))
