"""What the features above the coach add to its screens."""

from collections.abc import Awaitable, Callable

from bot.features.matches.match import Match
from bot.games.players import Human
from bot.text import Text
from cogs.delivery.app import App
from cogs.kit.controls import Verb
from cogs.kit.screen import Field

REVIEW_FIELDS: list[Callable[[App, Match, Human], Awaitable[Field | None]]] = []
"""For the summary of a match's review, as that person sees it."""

ANALYSIS_BUTTONS: dict[Verb, Text] = {}
"""With their labels. The argument of each is the ``position_text``."""
