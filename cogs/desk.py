"""What every cog works with, and the decorators that put its callbacks behind the boundary."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.games.errors import Refusal
from bot.services import Services
from cogs.background import Background
from cogs.boards import Boards
from cogs.boundary import Boundary
from cogs.channels import Channels
from cogs.face import Face
from cogs.reply import Interaction, Reply

_SUGGEST_WITHIN = 1.5
"""Seconds. Autocomplete cannot be deferred, so a slow database means no suggestions."""

Options = ParamSpec("Options")
Cog = TypeVar("Cog", bound="DeskCog")
Value = TypeVar("Value", str, int)


class Desk:
    def __init__(
        self, client: discord.Client, services: Services, faces: Mapping[str, Face]
    ) -> None:
        self.client = client
        self.services = services
        self.faces = faces
        self.background = Background(services.metrics)
        self.boundary = Boundary(services, self.background)
        self.channels = Channels(client, services.guilds)
        self.boards = Boards(services, self.channels, faces, self.background)

    async def close(self) -> None:
        await self.boundary.close()
        await self.background.close()


class DeskCog(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk


def answered(
    private: bool,
) -> Callable[
    [Callable[Concatenate[Cog, Reply, Options], Awaitable[None]]],
    Callable[Concatenate[Cog, Interaction, Options], Coroutine[Any, Any, None]],
]:
    """The command gets a ``Reply`` in place of its interaction. ``private`` is its usual answer."""

    def decorate(command: Any) -> Any:
        @wraps(command)
        async def callback(cog: DeskCog, interaction: Interaction, **options: Any) -> None:
            await cog.desk.boundary.serve(
                interaction, lambda reply: command(cog, reply, **options), private, counted=True
            )

        return callback

    return decorate


async def suggest(
    offers: Coroutine[Any, Any, Iterable[tuple[str, Value]]], typed: object
) -> list[app_commands.Choice[Value]]:
    """The first 25 of ``offers`` (names and values) that hold what has been typed."""
    try:
        async with asyncio.timeout(_SUGGEST_WITHIN):
            found = await offers
    except (Refusal, TimeoutError):
        return []
    wanted = str(typed).strip().lower().removeprefix("nan")  # An empty number arrives as NaN.
    fitting = [(name, value) for name, value in found if wanted in name.lower()]
    return [app_commands.Choice(name=name[:100], value=value) for name, value in fitting[:25]]
