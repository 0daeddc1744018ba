"""``/preferences``: what a person chooses for themselves, in all servers."""

from collections.abc import Callable
from typing import Any

import discord

from bot.features.people.blocks import BlockService
from bot.features.people.preferences import BoardStyle, Turns
from bot.text import msg, msg_in
from cogs.delivery.app import App
from cogs.delivery.reply import Reply, human
from cogs.delivery.slash import Group, at_the_top
from cogs.features.people import actions
from cogs.features.people.screens import blocked_screen, unblocked_screen
from cogs.kit.language_options import FOR_ONESELF, read_language
from cogs.kit.option import REQUIRED, Option

_OPTIONS = (
    Option(
        "turns",
        str,
        msg("Where you are told of your turn and your results"),
        choices={
            Turns.CHANNEL.value: msg_in("choice", "channel"),
            Turns.DM.value: msg_in("choice", "dm"),
            Turns.OFF.value: msg_in("choice", "off"),
        },
    ),
    Option(
        "boards",
        str,
        msg("How boards are shown to you; prose is for screen readers"),
        choices={
            BoardStyle.SERVER.value: msg_in("choice", "server"),
            BoardStyle.PICTURE.value: msg_in("choice", "picture"),
            BoardStyle.TEXT.value: msg_in("choice", "text"),
            BoardStyle.PROSE.value: msg_in("choice", "prose"),
        },
    ),
    FOR_ONESELF,
)
_READERS: dict[str, Callable[[str], Any]] = {
    "turns": Turns,
    "boards": BoardStyle,
    "language": read_language,
}
"""Each reads an option as the field of ``Preferences`` that has its name."""
_PLAYER = Option("player", discord.User, msg("The player"), REQUIRED)


@at_the_top
def preferences_group(app: App) -> Group:
    group = Group(app, "preferences", msg("Your own settings, for all servers"))

    @group.subcommand("show", msg("Show your preferences"), private=True)
    async def show(reply: Reply) -> None:
        await actions.change(app, reply, {})

    @group.subcommand("set", msg("Change your preferences"), *_OPTIONS, private=True)
    async def set_(reply: Reply, **given: str | None) -> None:
        changes = {name: _READERS[name](value) for name, value in given.items() if value}
        await actions.change(app, reply, changes)

    @group.subcommand("block", msg("Stop someone's challenges to you"), _PLAYER, private=True)
    async def block(reply: Reply, player: discord.User) -> None:
        await app[BlockService].block(reply.caller.player, human(player))
        await reply.send(blocked_screen(human(player)), private=True)

    @group.subcommand("unblock", msg("Let someone challenge you again"), _PLAYER, private=True)
    async def unblock(reply: Reply, player: discord.User) -> None:
        await app[BlockService].unblock(reply.caller.player, human(player))
        await reply.send(unblocked_screen(human(player)), private=True)

    return group
