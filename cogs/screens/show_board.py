"""The way from any message to a match's board."""

from dataclasses import replace

from bot.domain.match import Match
from bot.text import Text, msg, sentences
from cogs.screens.board import spectator_screen
from cogs.screens.controls import Control, Verb
from cogs.screens.markup import board_command, link
from cogs.screens.screen import Button, Screen, Style

SHOW_BOARD = msg("Show board")


def show_board_button(match: Match, label: Text = SHOW_BOARD) -> Button:
    return Button(label, Control.on(match, Verb.SHOW_BOARD), Style.primary)


def elsewhere_screen(match: Match) -> Screen:
    """A copy, for a player who is not where the match is played."""
    if url := link(match):
        way = msg("[Go to the board]({url}).", url=url)
    else:
        way = msg("Use {command} in {channel}.", command=board_command(match))
        way = way(channel=f"<#{match.venue.channel_id}>")
    copy = spectator_screen(match)
    return replace(copy, content=sentences(copy.content, way), rows=[])
