"""Who won, and why. The computer, the crowd and a former player have sentences of their own, since
their labels are no names, and other languages bend them."""

from bot.features.matches.match import Match
from bot.games.outcome import Reason
from bot.games.players import ERASED, Computer, Crowd, Player
from bot.games.rules import Seat
from bot.render import endings
from bot.render.boards import ARTISTS
from bot.render.scene import Scene
from bot.text import Text, lines, msg, sentences
from cogs.features.matches.screens.series import series_result
from cogs.kit.markup import bold, name, seated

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
    seat = outcome.winner or Seat.FIRST
    winner, loser = match.player(seat), match.player(seat.other)
    if outcome.reason is Reason.ABORTED and not _wins(absent := match.player(match.turn)):
        return msg(
            "{player} did not move in time, so the match ended unplayed.", player=bold(absent)
        )
    if outcome.reason is not Reason.PLAYED_OUT and not (_wins(winner) or _wins(loser)):
        return endings.ending(outcome, seated(match, seat), name(loser))
    if outcome.reason is Reason.PLAYED_OUT:
        scene = Scene(match.rules, match.position, first_mark=match.first_mark)
        why: Text | None = ARTISTS[match.game].ending(scene)
    else:
        lost_by = (_NAMELESS_LOST_BY if _wins(loser) else _LOST_BY).get(outcome.reason)
        why = lost_by and lost_by(loser=name(loser))
    if outcome.winner is None or not outcome.reason.decides:
        return sentences(endings.ending(outcome, "", ""), why)
    won = _wins(winner) or msg("{winner} wins!", winner=seated(match, seat))
    return sentences(won, why)


def _wins(player: Player) -> Text | None:
    """Nothing for whoever has a name."""
    if isinstance(player, Computer) and not player.name:
        return msg("**The computer** wins!")
    if isinstance(player, Crowd):
        return msg("**The crowd** wins!")
    return msg("**A former player** wins!") if player == ERASED else None
