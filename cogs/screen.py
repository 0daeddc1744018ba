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
Button = discord.ui.Button[Any]
Row = Sequence[discord.ui.Item[Any]]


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
            "view": view_of(self.rows),
            "allowed_mentions": mentions,
        }

    def _files(self) -> list[discord.File]:
        return [discord.File(BytesIO(u.data), u.name, description=u.alt) for u in self.uploads]


def button(
    label: str, control: Control, style: Style = Style.secondary, enabled: bool = True
) -> Button:
    return discord.ui.Button(
        label=label[:80], custom_id=str(control), style=style, disabled=not enabled
    )


def view_of(rows: Sequence[Row]) -> discord.ui.View:
    """Stopped, so that discord.py does not keep it; ``cogs.taps`` routes every tap."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    return view
