"""A screen put into words and pictures, ready to be sent or edited in as often as it takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord

from bot.engine.executor import Executor, Lane
from bot.features.people.preferences import BoardStyle
from bot.features.servers.settings import GuildSettings
from bot.games.players import Human
from bot.render.theme import Theme
from bot.text import ENGLISH, Language
from cogs.delivery.prose import read_out
from cogs.kit.screen import Button, Card, Form, Menu, Screen, Upload

Component = dict[str, Any]
"""As Discord's API takes it."""
_ROW, _BUTTON = 1, 2
_TEXT_CHANNELS = [discord.ChannelType.text.value, discord.ChannelType.news.value]


@dataclass(frozen=True, slots=True)
class Look:
    """How its readers want a message, within what the channel allows."""

    theme: Theme
    say: Language = ENGLISH
    pictures: bool = True
    files: bool = True
    embeds: bool = True
    prose: bool = False
    """The content says all that the cards do, and takes their place."""

    @classmethod
    def of(
        cls, settings: GuildSettings, allowed: discord.Permissions | None, say: Language
    ) -> "Look":
        """``allowed`` is ``None`` in direct messages, which allow everything."""
        files = allowed is None or allowed.attach_files
        embeds = allowed is None or allowed.embed_links
        return cls(settings.theme, say, settings.pictures and files and embeds, files, embeds)

    def styled(self, style: BoardStyle) -> "Look":
        """With a person's choice in place of the server's."""
        if style is BoardStyle.SERVER:
            return self
        pictures = style is BoardStyle.PICTURE and self.files and self.embeds
        return replace(self, pictures=pictures, prose=style is BoardStyle.PROSE)


class _Rows(discord.ui.View):
    """It has no items, since ``routes.py`` routes every tap. Items are slow to make, and each
    refers back to its view, which leaves work for the collector."""

    def __init__(self, rows: list[list[Component]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows

    def is_finished(self) -> bool:
        """Or discord.py would keep that of each private message, with a task, for 15 minutes."""
        return True

    def to_components(self) -> list[Component]:
        return [{"type": _ROW, "components": row} for row in self._rows]


@dataclass(slots=True)
class Payload:
    content: str
    embeds: list[discord.Embed]
    rows: list[list[Component]]
    uploads: list[Upload]
    pings: Sequence[Human]
    pinged_role: int | None = None

    def to_send(self) -> dict[str, Any]:
        return self._shared() | {"files": self._files()}

    def to_edit(self) -> dict[str, Any]:
        """Replaces the whole message, the earlier picture included."""
        return self._shared() | {"attachments": self._files()}

    def view(self) -> discord.ui.View:
        return _Rows(self.rows)

    def _shared(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        if self.pings:
            mentions.users = [discord.Object(person.id) for person in self.pings]
        if self.pinged_role:
            mentions.roles = [discord.Object(self.pinged_role)]
        return {
            "content": self.content or None,
            "embeds": self.embeds,
            "view": self.view(),
            "allowed_mentions": mentions,
        }

    def _files(self) -> list[discord.File]:
        return [discord.File(BytesIO(u.data), u.name, description=u.alt) for u in self.uploads]


async def prepare(executor: Executor, screen: Screen, look: Look) -> Payload:
    """Draws slow pictures off the event loop."""
    look = look.styled(screen.style)
    drawn = look.pictures or look.prose or screen.also_prose  # Alt text comes with its picture.
    if drawn and any(card.figure and card.figure.slow for card in screen.cards):
        return await executor.run(Lane.SHALLOW, lambda: compose(screen, look))
    return compose(screen, look)


def compose(screen: Screen, look: Look) -> Payload:
    say, aloud = look.say, look.prose or screen.also_prose
    rows = [[_component(item, say, aloud) for item in row] for row in screen.rows if row]
    payload = Payload(
        say(screen.content), [], rows, list(screen.uploads), screen.pings, screen.pinged_role
    )
    for card in () if look.prose else screen.cards:
        _add_card(payload, card, look)
    if aloud:
        payload.content, rest = read_out(screen, look.theme, say)
        if look.prose:  # An embed's description holds 4,096 characters.
            pieces = (rest[start : start + 4096] for start in range(0, len(rest), 4096))
            payload.embeds = [discord.Embed(description=piece) for piece in pieces]
    return payload


def _add_card(payload: Payload, card: Card, look: Look) -> None:
    say, figure = look.say, card.figure
    embed = discord.Embed(
        title=say(card.title), description=say(card.description), colour=look.theme.accent
    )
    for name, value, inline in card.fields:
        embed.add_field(name=say(name), value=say(value), inline=inline)
    if card.footer:
        embed.set_footer(text=say(card.footer))
    payload.embeds.append(embed)
    if figure and look.pictures:
        picture = figure.draw(look.theme, say)
        name = f"picture-{len(payload.embeds)}.{picture.extension}"
        payload.uploads.append(Upload(name, picture.data, picture.alt))
        embed.set_image(url=f"attachment://{name}")
        if picture.caption:  # The last field stands right above the picture.
            embed.add_field(name="\N{ZERO WIDTH SPACE}", value=picture.caption, inline=False)
    elif figure and figure.text:
        embed.description = f"{embed.description}\n```\n{figure.text(say)}\n```".strip()
    if card.emblem and look.pictures:
        name = f"emblem-{len(payload.embeds)}.png"
        payload.uploads.append(Upload(name, card.emblem(look.theme)))
        embed.set_thumbnail(url=f"attachment://{name}")
    if not look.embeds:  # Discord may hide the embed, so the heart of it is repeated.
        parts = payload.content, embed.title and f"**{embed.title}**", embed.description
        payload.content = "\n".join(filter(None, parts))[:2000]


def _component(item: Button | Menu, say: Language, aloud: bool) -> Component:
    if isinstance(item, Button):
        return {
            "type": _BUTTON,
            "custom_id": str(item.control),
            "style": item.style.value,
            "label": say(item.spoken if aloud and item.spoken else item.label)[:80],
            "disabled": not item.enabled,
        }
    menu: Component = {
        "type": item.kind.value,
        "custom_id": str(item.control),
        "placeholder": say(item.placeholder),
    }
    if item.kind is discord.ComponentType.channel_select:
        menu["channel_types"] = _TEXT_CHANNELS
    if item.entries:
        menu["options"] = [
            {"label": say(label)[:100], "value": value, "description": say(about)[:100] or None}
            for label, value, about in item.entries
        ]
    return menu


def modal(form: Form, say: Language) -> discord.ui.Modal:
    made = discord.ui.Modal(title=say(form.title), custom_id=str(form.control))
    count: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id="count", max_length=8)
    description = say(form.description)[:100]
    made.add_item(discord.ui.Label(text=say(form.label), description=description, component=count))
    made.stop()
    return made
