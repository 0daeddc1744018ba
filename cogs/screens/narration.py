"""What has just happened in a match, for a player who hears the board."""

from dataclasses import replace

from bot.domain.match import Match
from bot.domain.preferences import BoardStyle
from bot.render.prose import move_in_words
from bot.text import Text, msg
from cogs.screens.board import scene_of
from cogs.screens.crowd import AWAY_FROM_THE_BOARD, vote_button
from cogs.screens.markup import name
from cogs.screens.screen import Figure, Row, Screen
from cogs.screens.show_board import show_board_button


def narration_screen(match: Match, board: Screen, moved: bool) -> Screen:
    """All that the next move needs. It opens with the opponent's move, if that is the news."""
    cards = [replace(card, title="", fields=[]) for card in board.cards]
    opening: Text = ""
    if moved:
        mover = name(match.player(match.turn.other))
        opening = msg("{label}.", label=move_in_words(mover, match.played[-1]))
        cards[0].figure = Figure.of(replace(scene_of(match), moves=()))
    rows: list[Row] = []
    if match.outcome:
        rows = board.rows
    elif match.poll:
        rows = [[vote_button(match, AWAY_FROM_THE_BOARD)]]
    elif not match.policy.private:
        rows = [[show_board_button(match)]]
    return Screen(
        opening,
        cards,
        rows,
        language=match.language,
        style=BoardStyle.PROSE,
    )
