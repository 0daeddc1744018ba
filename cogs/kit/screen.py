"""A message as a value, in no language and no theme yet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

from bot import render
from bot.features.people.preferences import BoardStyle
from bot.games.players import Human
from bot.render.boards import prose
from bot.render.scene import Scene
from bot.render.theme import Theme
from bot.text import Language, Text
from cogs.kit.controls import Control

Style = discord.ButtonStyle


class Button(NamedTuple):
    label: Text
    control: Control
    style: Style = Style.secondary
    enabled: bool = True
    spoken: Text | None = None
    """The label in prose, where neither its place nor its colour can be seen."""


class MenuEntry(NamedTuple):
    label: Text
    value: str
    description: Text = ""


class Menu(NamedTuple):
    placeholder: Text
    control: Control
    entries: Sequence[MenuEntry] = ()
    kind: discord.ComponentType = discord.ComponentType.string_select
    """Discord itself fills a menu of people, of roles or of channels."""


Row = Sequence[Button | Menu]


class Form(NamedTuple):
    """Asks for one number."""

    title: Text
    control: Control
    label: Text
    description: Text


@dataclass(frozen=True, slots=True)
class Figure:
    """A picture, and the same thing as text for where pictures are off."""

    draw: Callable[[Theme, Language], render.Picture]
    text: Callable[[Language], str] | None = None
    slow: bool = True
    """Whether it must be drawn off the event loop."""
    prose: Callable[[], Sequence[Text]] | None = None
    """Without it, the picture's alt text is read out."""

    @classmethod
    def of(cls, scene: Scene) -> "Figure":
        return cls(
            lambda theme, say: render.picture(scene, theme, say),
            lambda say: render.text_board(scene, say),
            slow=scene.values is not None,
            prose=lambda: prose(scene),
        )


class Field(NamedTuple):
    name: Text
    value: Text
    inline: bool = False


@dataclass(slots=True)
class Card:
    """An embed."""

    title: Text
    description: Text = ""
    fields: list[Field] = field(default_factory=list)
    footer: Text = ""
    figure: Figure | None = None
    emblem: Callable[[Theme], bytes] | None = None
    """A small PNG for its corner, which only decorates."""


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


@dataclass(slots=True)
class Screen:
    content: Text = ""
    cards: list[Card] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    pings: Sequence[Human] = ()
    """The only people whom the message may notify. Its content must mention them."""
    pinged_role: int | None = None
    language: str | None = None
    """That of the person whom a public message belongs to. It comes before the server's."""
    style: BoardStyle = BoardStyle.SERVER
    """The choice of the one person whom it is for."""
    also_prose: bool = False
    """For a message that is shared between someone who hears it and people who see it."""
