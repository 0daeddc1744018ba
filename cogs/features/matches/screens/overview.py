"""A person's matches and challenges in all games."""

from collections.abc import Sequence

from bot.features.matches.match import Match, Status
from bot.features.matches.overview import waits_for
from bot.games import GAMES
from bot.games.players import Human
from bot.text import Text, lines, msg
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.controls import Control
from cogs.kit.markup import about, bold, dotted, link, marked_up, relative
from cogs.kit.pager import pager
from cogs.kit.screen import Button, Card, Row, Screen, Style

PAGE = 8
_IN_A_ROW = 4
_NONE = Screen(msg("You have no matches or challenges under way here."))


def overview_screen(matches: Sequence[Match], player: Human, page: int, direct: bool) -> Screen:
    """A list that is ``direct`` spans servers, and so names each match's channel."""
    if not matches:
        return _NONE
    pages = -(-len(matches) // PAGE)
    page = min(page, pages - 1)
    shown = matches[page * PAGE : (page + 1) * PAGE]
    said: list[Text] = []
    for heading, waiting in ((msg("Waiting for you"), True), (msg("Waiting for others"), False)):
        if entries := [_entry(m, player, direct) for m in shown if waits_for(m, player) == waiting]:
            said += marked_up("### ", heading), *entries
    buttons = [
        Button(
            f"#{match.id}",
            Control.on(match, MatchVerb.SHOW_BOARD),
            Style.primary if waits_for(match, player) else Style.secondary,
        )
        for match in shown
    ]
    rows: list[Row] = [buttons[at : at + _IN_A_ROW] for at in range(0, len(buttons), _IN_A_ROW)]
    footer: Text = msg("Tap a number to show its board")
    if pages > 1:
        rows.append(pager(page, pages, lambda to, slot: Control(MatchVerb.MATCHES, f"{to} {slot}")))
        footer = dotted(msg("Page {page} of {pages}", page=page + 1, pages=pages), footer)
    return Screen(cards=[Card(msg("Your matches"), lines(*said), footer=footer)], rows=rows)


def _entry(match: Match, player: Human, direct: bool) -> Text:
    number = f"[#{match.id}]({url})" if (url := link(match)) else f"#{match.id}"
    channel = f"<#{match.venue.channel_id}>" if direct and match.venue.in_server else None
    title = dotted(marked_up(number, " ", GAMES[match.game].title), channel)
    return lines(title, marked_up("> ", dotted(_between(match, player), _time_left(match))))


def _between(match: Match, player: Human) -> Text:
    seat = match.seat_of(player)
    opponent = match.players[seat.other]
    if opponent is None:
        return msg("Your open challenge")
    if match.status is Status.LIVE:
        said = about(opponent, msg("Against {opponent}"), msg("Against **the computer** ({level})"))
        return said(opponent=bold(opponent))
    if seat is match.host:
        return msg("Your challenge to {opponent}", opponent=bold(opponent))
    return msg("A challenge from {opponent}", opponent=bold(opponent))


def _time_left(match: Match) -> Text | None:
    if not (match.clock and match.deadline):
        return None
    pending = match.status is Status.PENDING
    said = msg("Expires {when}") if pending else msg("Time runs out {when}")
    return said(when=relative(match.deadline))
