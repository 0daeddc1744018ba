"""A feature's own part of ``/ntt-admin settings``."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.text import Text
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply
from cogs.kit.option import Option
from cogs.kit.screen import Button


class Shown(NamedTuple):
    line: Text | None
    """Among the settings."""
    warning: Text | None = None
    """Above them."""


class Section(NamedTuple):
    options: Sequence[Option]
    read: Callable[[App, Reply, Mapping[str, Any]], Awaitable[dict[str, Any]]]
    """Turns the options that were given into fields of ``GuildSettings``, or refuses them."""
    show: Callable[[App, Reply], Awaitable[Shown]]
    """After the change."""


SECTIONS: list[Section] = []
BUTTONS: list[Button] = []
"""Under the settings."""


class TextChannelId(app_commands.Transformer[Any]):
    """A channel option that needs no cache, which a commands-only server does not fill."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, interaction: Interaction, value: Any) -> int:
        return int(value.id)


class RoleId(app_commands.Transformer[Any]):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.role

    async def transform(self, interaction: Interaction, value: Any) -> int:
        return int(value.id)
