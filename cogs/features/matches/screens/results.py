"""Who won, and why."""

from bot.features.matches.match import Match
from bot.games.outcome import Outcome, Reason
from bot.games.players import ERASED, Player
from bot.render import endings
from bot.render.boards import ARTISTS
from bot.render.scene import Scene
from bot.text import Message, Text, lines, msg, sentences
from cogs.features.matches.screens.series import series_result
from cogs.kit.markup import about, bold, name, seated

_WINS = msg("{winner} wins!")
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
    if _wins(loser) is not _WINS:
        return sentences(_verdict(match, outcome), _NAMELESS_LOST_BY[outcome.reason])
    if (won := _wins(match.player(outcome.winner))) is not _WINS:
        return sentences(won, _LOST_BY[outcome.reason](loser=name(loser)))
    return endings.ending(outcome, seated(match, outcome.winner), name(loser))


def _verdict(match: Match, outcome: Outcome) -> Text:
    """Who won, without why."""
    if (seat := outcome.winner) is None:
        return endings.ending(outcome, "", "")
    return _wins(match.player(seat))(winner=seated(match, seat))


def _wins(player: Player) -> Message:
    computer, crowd = msg("**The computer** wins!"), msg("**The crowd** wins!")
    return about(player, _WINS, computer, crowd, msg("**A former player** wins!"))
