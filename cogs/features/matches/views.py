"""How each kind of match is shown. A feature that adds a kind subclasses ``View`` for it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import ClassVar

from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match, Status
from bot.games.outcome import Outcome, Reason
from bot.text import Message, msg
from cogs.delivery.app import App
from cogs.features.matches.screens.board import board_screen
from cogs.features.matches.screens.challenge import challenge_screen
from cogs.features.matches.screens.copies import show_board_button
from cogs.kit.screen import Button, Row, Screen

_VIEWS: dict[type[Kind], "View"] = {}

WAYS_ON: list[Callable[[App, Match], Awaitable[Row | None]]] = []
"""Each may offer its own buttons in place of a rematch, after a series between people."""

FORFEITS: list[Callable[[App, Match], Awaitable[bool]]] = []
"""Each says whether missing the first move of a match loses it, so that players must be told so."""


class View:
    name: ClassVar[Message | None] = None
    """For a sentence about it, with a gap for its number. Without one, the opponent is named."""
    resign_question: ClassVar[Message] = msg("Resign match #{number}?")

    def __init_subclass__(cls, kind: type[Kind]) -> None:
        _VIEWS[kind] = cls()

    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        """Once it has begun. It may read what else is stored."""
        over = match.result and len(match.people) == 2
        offered = [await way(app, match) for way in WAYS_ON] if over else []
        again = next(filter(None, offered), None)
        return board_screen(await as_told(app, match), picked, again=again)

    def way_in(self, match: Match) -> Button:
        """Leads from another message to the next move."""
        return show_board_button(match)

    async def listeners(self, app: App, match: Match) -> list[int]:
        """For a kind that is open to all: the ids of those who take part and have chosen prose."""
        return []


async def as_told(app: App, match: Match) -> Match:
    """With a missed first move as a loss, where it is one though it is not rated."""
    if match.outcome == Outcome(Reason.ABORTED) and any([await f(app, match) for f in FORFEITS]):
        return replace(match, outcome=Outcome(Reason.TIMED_OUT, match.turn.other))
    return match


def view_of(match: Match) -> View:
    return _VIEWS.get(type(match.kind)) or View()


async def match_screen(app: App, match: Match, picked: str = "") -> Screen:
    """The whole of a match's message. ``picked`` is the first half of a move."""
    if match.status in (Status.PENDING, Status.CLOSED):
        screen = challenge_screen(match)
    else:
        screen = await view_of(match).screen(app, match, picked)
    screen.language = match.language
    return screen
