"""How the end of a match is told, in embeds and pictures alike."""

from bot.games.outcome import Outcome, Reason
from bot.text import Text, msg

_DRAW = msg("The match is a draw.")
_WON = {
    Reason.PLAYED_OUT: msg("{winner} wins!"),
    Reason.RESIGNED: msg("{winner} wins: {loser} resigned."),
    Reason.TIMED_OUT: msg("{winner} wins: {loser} ran out of time."),
}
_VOID = {
    Reason.ABORTED: msg("The match ended unplayed: time ran out before both had moved."),
    Reason.ABANDONED: msg("The match is closed, after a week without a move."),
    Reason.UNSHOWN: msg("The match has no result, because I could not show its board."),
    Reason.ENDED: msg("A moderator ended the match, so it counts for nobody."),
    Reason.VOIDED: msg("A moderator voided the result, so it counts for nobody."),
    Reason.STOPPED: msg("Whoever started the match ended it."),
    Reason.DECLINED: msg("The challenge was declined."),
    Reason.WITHDRAWN: msg("The challenge was withdrawn."),
    Reason.EXPIRED: msg("The challenge expired."),
}


def ending(outcome: Outcome, winner: Text, loser: Text) -> Text:
    """A whole sentence. The names are used only if somebody won."""
    if not outcome.reason.decides:
        return _VOID[outcome.reason]
    return _DRAW if outcome.winner is None else _WON[outcome.reason](winner=winner, loser=loser)
