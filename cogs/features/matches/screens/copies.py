"""The way from any message to a match's board, and the private copies of a board."""

from dataclasses import replace

from bot.features.matches.match import Match, Status
from bot.features.matches.requests import Caller
from bot.text import Text, msg, sentences
from cogs.features.matches.screens.buttons import (
    SHOW_BOARD,
    Spot,
    buttons_at,
    on,
    rules_button,
)
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.markup import board_command, link
from cogs.kit.screen import Button, Screen, Style


def show_board_button(match: Match, label: Text = SHOW_BOARD) -> Button:
    return on(match, label, MatchVerb.SHOW_BOARD, style=Style.primary)


def copy_screen(board: Screen, match: Match, viewer: Caller) -> Screen:
    """For a spectator, or for a player who is outside the match's server."""
    row = [rules_button(match)]
    if match.status is Status.PENDING and None in match.players:
        row.insert(0, on(match, msg("Accept"), MatchVerb.ACCEPT, style=Style.success))
    rows = [row] if viewer.may_see(match) else []
    return Screen(_about_the_copy(match), board.cards, [*rows])


def working_copy(board: Screen, match: Match, behind: bool = False) -> Screen:
    """A player's own ``board``, away from the live one, which may have been left ``behind``."""
    said = [_about_the_copy(match)]
    if behind and len(match.people) == 2:
        warning = msg("I could not update your opponent's board; use {command} in {channel}.")
        said.append(warning(command=board_command(match), channel=_channel(match)))
    # A rematch would be offered here, where the opponent may never see it.
    over = match.status is Status.FINISHED and match.result and len(match.people) == 2
    rows = [buttons_at(Spot.AFTERWARDS, match)] if over else board.rows
    return replace(board, content=sentences(*said), rows=[*rows], pings=())


def _about_the_copy(match: Match) -> Text:
    if url := link(match):
        way = msg("[Go to the board]({url}).", url=url)
    else:
        way = msg("Use {command} in {channel}.", command=board_command(match))
        way = way(channel=_channel(match))
    return sentences(msg("A copy of match #{number} as it stands now.", number=match.id), way)


def _channel(match: Match) -> str:
    return f"<#{match.venue.channel_id}>"
