"""What has just happened in a match, for a player who hears the board."""

from dataclasses import replace

from bot.domain.match import Match
from bot.domain.preferences import BoardStyle
from bot.render.prose import move_in_words
from bot.services.notes import Notes
from bot.text import Text, msg
from cogs.screens.board import board_screen, scene_of
from cogs.screens.markup import name
from cogs.screens.screen import Figure, Screen
from cogs.screens.show_board import show_board_button


def narration_screen(match: Match, notes: Notes, moved: bool) -> Screen:
    """All that the next move needs. It opens with the opponent's move, if that is the news."""
    cards = [replace(card, title="", fields=[]) for card in board_screen(match, notes).cards]
    opening: Text = ""
    if moved:
        mover = name(match.player(match.turn.other))
        opening = msg("{label}.", label=move_in_words(mover, match.played[-1]))
        cards[0].figure = Figure.of(replace(scene_of(match), moves=()))
    button = not match.policy.private and not match.outcome
    return Screen(
        opening,
        cards,
        [[show_board_button(match)]] if button else [],
        language=match.language,
        style=BoardStyle.PROSE,
    )
