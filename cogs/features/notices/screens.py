"""What a player is told while they are away from a match."""

from bot.features.matches.match import Match
from bot.features.notices.rules import News
from bot.games.players import Human
from bot.text import Text, lines, msg, sentences
from cogs.features.matches.screens.copies import show_board_button
from cogs.features.matches.screens.results import ending
from cogs.features.matches.screens.series import series_state
from cogs.kit.markup import about, bold, dotted, link, marked_up, mention, numbered, relative
from cogs.kit.screen import Screen

_OPENINGS = {
    News.ACCEPTED: msg("{player}, {opponent} accepted your challenge."),
    News.BEGUN: msg("{player}, your match against {opponent} has begun."),
    News.TURN: msg("{player}, it is your move against {opponent}."),
    News.RESUMED: msg("{player}, I am back, and your clock against {opponent} is running again."),
    News.WARNING: msg("{player}, a last warning: it is still your move against {opponent}."),
    News.RESULT: msg("{player}, your match against {opponent} is over."),
}


def notice_screen(match: Match, player: Human, news: News, direct: bool) -> Screen:
    """It has no embed, so that a phone's notification shows all of it."""
    seat = match.seat_of(player)
    opponent = match.player(seat.other)
    former = msg("{player}, your match against a former player is over.")
    opening = about(opponent, _OPENINGS[news], former=former)
    said: list[Text] = [opening(player=mention(player), opponent=bold(opponent))]
    if match.outcome:
        said.append(ending(match))
    elif seat is match.turn and match.deadline:
        if news in (News.ACCEPTED, News.BEGUN):
            said.append(msg("Your move."))
        said.append(msg("Time runs out {when}.", when=relative(match.deadline)))
    series = series_state(match, match.leg) if match.leg and match.outcome else None
    which = dotted(match.rules.title, numbered(match), link(match) if direct else None)
    content = lines(sentences(*said), series, marked_up("-# ", which))
    return Screen(content, rows=[[show_board_button(match)]], pings=[player])
