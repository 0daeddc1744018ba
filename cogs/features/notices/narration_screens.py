"""What has just happened in a match, for a player who hears the board."""

from dataclasses import replace

from bot.features.matches.match import Match
from bot.features.people.preferences import BoardStyle
from bot.games.players import ERASED
from bot.render.boards import ARTISTS
from bot.text import Text, msg
from cogs.delivery.app import App
from cogs.features.matches.screens.board import scene_of
from cogs.features.matches.views import match_screen, view_of
from cogs.kit.markup import name, side
from cogs.kit.screen import Figure, Row, Screen


async def narration_screen(app: App, match: Match, moved: bool) -> Screen:
    """All that the next move needs. It opens with the opponent's move, if that is the news."""
    board = await match_screen(app, match)
    cards = [replace(card, title="", fields=[]) for card in board.cards]
    opening: Text = ""
    if moved:
        player = match.player(match.turn.other)  # Only a person is named, and others by their side.
        named = player in match.people and player != ERASED
        mover = name(player) if named else side(match, match.turn.other)
        opening = msg("{label}.", label=ARTISTS[match.game].tell(mover, match.played[-1]))
        cards[0].figure = Figure.of(replace(scene_of(match), moves=()))
    rows: list[Row] = []
    if match.outcome:
        rows = board.rows
    elif not match.kind.private:
        rows = [[view_of(match).way_in(match)]]
    return Screen(
        opening,
        cards,
        rows,
        language=match.language,
        style=BoardStyle.PROSE,
    )
