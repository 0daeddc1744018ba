"""Builds slash commands from options that are declared once, as values."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.features.people.service import PreferenceService
from bot.games.errors import Refusal
from bot.text import ENGLISH, Language, Text, catalogues
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction
from cogs.kit.option import Option
from cogs.kit.options import GameOptions
from db.failure import StorageFailed

_SUGGEST_WITHIN = 1.5
"""Seconds. Autocomplete cannot be deferred, so a slow database means no suggestions."""

Run = Callable[..., Awaitable[None]]
"""Takes a ``Reply``, and each option by its name."""
AnyCommand = app_commands.Command[Any, ..., None]


def worded(text: Text) -> app_commands.locale_str:
    """English, with the message itself for the other languages."""
    return app_commands.locale_str(ENGLISH(text), text=text)


def slash_command(
    app: App, name: str, description: Text, options: Sequence[Option], run: Run, private: bool
) -> AnyCommand:
    """``private`` is the kind of its usual answer."""

    async def callback(interaction: Interaction, **given: Any) -> None:
        await app.boundary.serve(interaction, lambda reply: run(reply, **given), private, True)

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    callback.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter("interaction", kind),
            *(
                inspect.Parameter(o.name, kind, default=o.default, annotation=o.kind)
                for o in options
            ),
        ]
    )
    for option in options:
        app_commands.describe(**{option.name: worded(option.description)})(callback)
        if option.choices:
            choices = [
                app_commands.Choice(name=worded(n), value=v) for v, n in option.choices.items()
            ]
            app_commands.choices(**{option.name: choices})(callback)
        if option.suggest:
            app_commands.autocomplete(**{option.name: _autocomplete(app, option)})(callback)
    return app_commands.Command(name=name, description=worded(description), callback=callback)


class Group(app_commands.Group):
    """A command such as ``/ntt``, with its subcommands."""

    def __init__(self, app: App, name: str, description: Text, **settings: Any) -> None:
        super().__init__(name=name, description=worded(description), **settings)
        self.app = app

    def subcommand(
        self, name: str, description: Text, *options: Option, private: bool
    ) -> Callable[[Run], Run]:
        def add(run: Run) -> Run:
            self.add_command(slash_command(self.app, name, description, options, run, private))
            return run

        return add


IN_SERVERS: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    "allowed_installs": app_commands.AppInstallationType(guild=True, user=False),
}
FOR_MANAGERS = IN_SERVERS | {"default_permissions": discord.Permissions(manage_guild=True)}


async def language_of(app: App, interaction: Interaction) -> Language:
    """The one in which the caller reads and types."""
    preferences = await app[PreferenceService].of(interaction.user.id)
    return await catalogues.load(preferences.own_language(interaction.locale.value))


def _autocomplete(app: App, option: Option) -> Any:
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[Any]]:
        assert option.suggest is not None
        try:
            async with asyncio.timeout(_SUGGEST_WITHIN):
                say = await language_of(app, interaction)
                offers = await option.suggest(app, interaction, str(typed))
        except (Refusal, StorageFailed, TimeoutError):
            return []
        wanted = str(typed).strip().lower().removeprefix("nan")  # An empty number arrives as NaN.
        named = [(say(name), value) for name, value in offers]
        fitting = [offer for offer in named if not option.narrow or wanted in offer[0].lower()]
        return [app_commands.Choice(name=name[:100], value=value) for name, value in fitting[:25]]

    return suggest


AddToGame = Callable[[Group, GameOptions], None]
AddToAdmin = Callable[[Group], None]
MakeCommand = Callable[[App], Any]

IN_EACH_GAME: list[AddToGame] = []
IN_ADMIN: list[AddToAdmin] = []
AT_THE_TOP: list[MakeCommand] = []


def in_each_game(add: AddToGame) -> AddToGame:
    """Marks a function that adds subcommands to ``/ntt`` and to each other game's command."""
    IN_EACH_GAME.append(add)
    return add


def in_admin(add: AddToAdmin) -> AddToAdmin:
    """Marks a function that adds subcommands to ``/ntt-admin``."""
    IN_ADMIN.append(add)
    return add


def at_the_top(make: MakeCommand) -> MakeCommand:
    """Marks a function that makes a command of its own."""
    AT_THE_TOP.append(make)
    return make
