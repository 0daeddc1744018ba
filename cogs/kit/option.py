"""An option of a slash command, declared once as a value."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.text import Language, Text

REQUIRED: Any = inspect.Parameter.empty

Offers = Iterable[tuple[Text, Any]]
"""The name and the value of each suggestion."""

Suggest = Callable[[Any, discord.Interaction[Any], str], Awaitable[Offers]]
"""Takes the app, the interaction and what has been typed."""

FromMoves = Callable[[Sequence[Any], Mapping[str, Any], Language], Offers]
"""Takes the legal moves, the options as typed so far and the player's language."""


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    kind: Any
    """As discord.py would read it in an annotation."""
    description: Text
    default: Any = None
    choices: Mapping[Any, Text] | None = None
    """The name of each value."""
    suggest: Suggest | None = None
    from_moves: FromMoves | None = None
    """For an option of ``move``, whose command finds the moves and makes this its ``suggest``."""
    narrow: bool = True
    """Whether only the suggestions that hold what has been typed are shown."""
    label: Text | None = None
    """For a setting: what it is called in a menu."""
