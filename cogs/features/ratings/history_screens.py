"""A player's finished matches."""

from bot.features.matches.match import Match
from bot.features.ratings.service import History
from bot.games import GAMES
from bot.games.players import Human
from bot.games.rules import Seat
from bot.text import Message, Text, lines, msg, plural
from cogs.features.matches.screens.series import score
from cogs.features.ratings.verbs import RatingVerb
from cogs.kit.controls import Control
from cogs.kit.markup import about, dotted, label, marked_up, name, relative
from cogs.kit.pager import pager
from cogs.kit.screen import Card, Menu, MenuEntry, Screen

_RESULTS = {
    "won": (
        msg("**Won**{change} against {opponent}"),
        msg("**Won**{change} against the computer ({level})"),
        msg("**Won**{change} against a former player"),
    ),
    "drew": (
        msg("**Drew**{change} against {opponent}"),
        msg("**Drew**{change} against the computer ({level})"),
        msg("**Drew**{change} against a former player"),
    ),
    "lost": (
        msg("**Lost**{change} against {opponent}"),
        msg("**Lost**{change} against the computer ({level})"),
        msg("**Lost**{change} against a former player"),
    ),
    "none": (
        msg("**No result**{change} against {opponent}"),
        msg("**No result**{change} against the computer ({level})"),
        msg("**No result**{change} against a former player"),
    ),
}


def history_screen(history: History, viewer: Human) -> Screen:
    empty = msg("No finished match here yet. Try `/{game} ai`.", game=history.game)
    card = Card(
        msg("Your {game} matches", game=GAMES[history.game].title),
        lines(*(_line(match, viewer) for match in history.matches)) or empty,
    )
    screen = Screen(cards=[card])
    if entries := [entry for match in history.matches for entry in _entries(match, viewer)]:
        review = Control(RatingVerb.REVIEW_CHOSEN)
        screen.rows.append([Menu(msg("Review a match"), review, entries)])
    game, page = history.game, history.page
    if turns := pager(
        page, page + 1 + history.more, lambda to, _: Control(RatingVerb.HISTORY, f"{game} {to}")
    ):
        card.footer = msg("Page {page}", page=page + 1)
        screen.rows.append(turns)
    return screen


def _result(match: Match, seat: Seat) -> Message:
    assert match.result is not None
    winner = match.result.winner
    how = "drew" if winner is None else "won" if winner is seat else "lost"
    named, computer, former = _RESULTS[how if match.result.reason.decides else "none"]
    return about(match.player(seat.other), named, computer, former=former)


def _line(match: Match, viewer: Human) -> Text:
    seat = match.seat_of(viewer)
    change = f" ({match.ratings[seat][1] - match.ratings[seat][0]:+})" if match.ratings else ""
    result = _result(match, seat)(change=change, opponent=name(match.player(seat.other)))
    uncounted = msg("not counted") if match.computer else msg("unrated")
    details = dotted(
        msg("{score} over two matches", score=score(match, match.leg, seat))
        if match.leg
        else plural("{count} move", "{count} moves", len(match.moves) - match.preset),
        None if match.on_a_table else uncounted,
        relative(match.changed_at),
    )
    return lines(marked_up(f"`#{match.id}` ", result), details)


def _entries(match: Match, viewer: Human) -> list[MenuEntry]:
    """One for each leg."""
    opponent = label(match.player(match.seat_of(viewer).other))
    return [
        MenuEntry(marked_up(f"#{number} ", opponent), str(number), match.rules.title)
        for number in dict.fromkeys([match.id, match.series_id])
    ]
