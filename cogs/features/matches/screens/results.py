"""Who won, and why."""

from bot.features.matches.match import Match
from bot.games.outcome import Outcome, Reason
from bot.games.players import ERASED
from bot.render import endings
from bot.render.boards import ARTISTS
from bot.render.scene import Scene
from bot.text import Text, lines, msg, sentences
from cogs.features.matches.screens.series import series_result
from cogs.kit.markup import about, bold, has_name, name, seated

_LOST_BY = {
    Reason.RESIGNED: msg("{loser} resigned."),
    Reason.TIMED_OUT: msg("{loser} ran out of time."),
}
_NAMELESS_LOST_BY = {
    Reason.RESIGNED: msg("The other side resigned."),
    Reason.TIMED_OUT: msg("The other side ran out of time."),
}


def ending(match: Match) -> Text:
    """The result of a whole series comes before that of its last leg."""
    said = _of_the_match(match)
    if result := series_result(match):
        # Translators: {ending} is a whole sentence, such as "Ada wins!" or "The match is a draw."
        return lines(result, msg("In this match: {ending}", ending=said))
    return said


def _of_the_match(match: Match) -> Text:
    outcome = match.outcome
    assert outcome is not None
    absent = match.player(match.turn)
    if outcome.reason is Reason.ABORTED and absent != ERASED:
        return msg(
            "{player} did not move in time, so the match ended unplayed.", player=bold(absent)
        )
    if outcome.reason is Reason.PLAYED_OUT:
        scene = Scene(match.rules, match.position, first_mark=match.first_mark)
        return sentences(_verdict(match, outcome), ARTISTS[match.game].ending(scene))
    if outcome.winner is None or not outcome.reason.decides:
        return endings.ending(outcome, "", "")
    loser = match.player(outcome.winner.other)
    if not has_name(loser):
        return sentences(_verdict(match, outcome), _NAMELESS_LOST_BY[outcome.reason])
    if not has_name(match.player(outcome.winner)):
        return sentences(_verdict(match, outcome), _LOST_BY[outcome.reason](loser=name(loser)))
    return endings.ending(outcome, seated(match, outcome.winner), name(loser))


def _verdict(match: Match, outcome: Outcome) -> Text:
    """Who won, without why."""
    if (seat := outcome.winner) is None:
        return endings.ending(outcome, "", "")
    said = about(
        match.player(seat),
        msg("{winner} wins!"),
        msg("**The computer** wins!"),
        msg("**The crowd** wins!"),
        msg("**A former player** wins!"),
    )
    return said(winner=seated(match, seat))
