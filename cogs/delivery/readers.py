"""A screen as the people whom it is about have asked to see it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.people.preferences import BoardStyle
from bot.features.people.service import PreferenceService
from bot.games.players import Human
from cogs.delivery.app import App
from cogs.kit.screen import Screen


async def for_readers(app: App, screen: Screen, people: Sequence[Human], alone: bool) -> Screen:
    """Someone who has it ``alone`` chooses its style. A shared one only gains its prose."""
    chosen = [(await app[PreferenceService].last_known(person.id)).boards for person in people]
    style = chosen[0] if alone and chosen else screen.style
    return replace(screen, style=style, also_prose=BoardStyle.PROSE in chosen)
