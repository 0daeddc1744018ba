"""An option of a slash command, declared once as a value."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import discord

from bot.text import Text

REQUIRED: Any = inspect.Parameter.empty

Offers = Iterable[tuple[Text, Any]]
"""The name and the value of each suggestion."""

Suggest = Callable[[Any, discord.Interaction[Any], str], Awaitable[Offers]]
"""Takes the app, the interaction and what has been typed."""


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
    narrow: bool = True
    """Whether only the suggestions that hold what has been typed are shown."""
