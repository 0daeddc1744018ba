"""A player's finished matches."""

from bot.features.matches.match import Match
from bot.features.ratings.service import History
from bot.games import GAMES
from bot.games.players import Human
from bot.text import Message, Text, lines, msg, plural
from cogs.features.matches.screens.series import score
from cogs.features.ratings.verbs import RatingVerb
from cogs.kit.controls import Control
from cogs.kit.markup import dotted, label, marked_up, name, relative
from cogs.kit.pager import pager
from cogs.kit.screen import Card, Menu, MenuEntry, Screen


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


def _result(match: Match, viewer: Human) -> Message:
    assert match.result is not None
    winner = match.result.winner
    if not match.result.reason.decides:
        return msg("**No result**{change} against {opponent}")
    if winner is None:
        return msg("**Drew**{change} against {opponent}")
    if match.players[winner] == viewer:
        return msg("**Won**{change} against {opponent}")
    return msg("**Lost**{change} against {opponent}")


def _line(match: Match, viewer: Human) -> Text:
    seat = match.seat_of(viewer)
    change = f" ({match.ratings[seat][1] - match.ratings[seat][0]:+})" if match.ratings else ""
    result = _result(match, viewer)(change=change, opponent=name(match.player(seat.other)))
    uncounted = msg("not counted") if match.computer else msg("unrated")
    details = dotted(
        # Translators: {score} is such as 1½–½.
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
