"""A message as a value, which can be sent or edited in as often as delivery needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import discord

from bot import render
from bot.domain.guild import GuildSettings
from bot.domain.players import Human
from bot.domain.theme import Theme
from bot.render.scene import Scene
from cogs.controls import Control

Style = discord.ButtonStyle
Component = dict[str, Any]
"""In the form of Discord's API."""
Row = Sequence[Component]


@dataclass(frozen=True, slots=True)
class Look:
    """How a server wants messages, within what the channel allows."""

    theme: Theme
    pictures: bool = True
    files: bool = True
    embeds: bool = True

    @classmethod
    def of(cls, settings: GuildSettings, allowed: discord.Permissions | None) -> "Look":
        """``allowed`` is ``None`` in direct messages, which allow everything."""
        files = allowed is None or allowed.attach_files
        embeds = allowed is None or allowed.embed_links
        return cls(settings.theme, settings.pictures and files and embeds, files, embeds)

    def embed(self, title: str, description: str = "") -> discord.Embed:
        return discord.Embed(title=title, description=description, colour=self.theme.accent)


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(slots=True)
class Screen:
    content: str = ""
    embeds: list[discord.Embed] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    ping: Human | None = None
    """The only person whom the message may notify."""

    def add(
        self,
        embed: discord.Embed,
        look: Look,
        draw: Callable[[], render.Picture] | None = None,
        text: Callable[[], str] | None = None,
    ) -> "Screen":
        """Adds an embed with its picture or, where pictures are off, the same thing as text."""
        self.embeds.append(embed)
        if draw and look.pictures:
            picture = draw()
            name = f"picture-{len(self.embeds)}.{picture.extension}"
            self.uploads.append(Upload(name, picture.data, picture.alt))
            embed.set_image(url=f"attachment://{name}")
        elif text:
            embed.description = f"{embed.description or ''}\n```\n{text()}\n```".strip()
        if not look.embeds:  # Discord may hide the embed, so the heart of it is repeated.
            repeated = f"{self.content}\n**{embed.title}**\n{embed.description or ''}"
            self.content = repeated.strip()[:2000]
        return self

    def add_scene(self, embed: discord.Embed, look: Look, scene: Scene) -> "Screen":
        return self.add(
            embed, look, lambda: render.picture(scene, look.theme), lambda: render.text_board(scene)
        )

    def to_send(self) -> dict[str, Any]:
        return self._shared() | {"files": self._files()}

    def to_edit(self) -> dict[str, Any]:
        """Replaces the whole message, the earlier picture included."""
        return self._shared() | {"attachments": self._files()}

    def _shared(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        if self.ping:
            mentions.users = [discord.Object(self.ping.id)]
        return {
            "content": self.content or None,
            "embeds": self.embeds,
            "view": Controls(self.rows),
            "allowed_mentions": mentions,
        }

    def _files(self) -> list[discord.File]:
        return [discord.File(BytesIO(u.data), u.name, description=u.alt) for u in self.uploads]


def button(
    label: str, control: Control, style: Style = Style.secondary, enabled: bool = True
) -> Component:
    return {
        "type": discord.ComponentType.button.value,
        "style": style.value,
        "label": label[:80],
        "custom_id": str(control),
        "disabled": not enabled,
    }


def menu(placeholder: str, control: Control, options: Sequence[discord.SelectOption]) -> Component:
    return {
        "type": discord.ComponentType.select.value,
        "custom_id": str(control),
        "placeholder": placeholder,
        "options": [option.to_dict() for option in options],
    }


class Controls(discord.ui.View):
    """Rows that are sent as they are: ``ui.Button`` objects cost an eighth of a tap's CPU.

    It is stopped, so that discord.py does not keep it; ``cogs.taps`` routes every tap.
    """

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        kind = discord.ComponentType.action_row.value
        return [{"type": kind, "components": list(row)} for row in self._rows]
