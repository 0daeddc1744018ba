"""``/preferences``: what a person chooses for themselves, in all servers."""

import discord

from bot.features.people.blocks import BlockService
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply, human
from cogs.delivery.slash import Group, at_the_top
from cogs.features.people import actions
from cogs.features.people.options import OPTIONS
from cogs.features.people.screens import blocked_screen, unblocked_screen
from cogs.kit.option import REQUIRED, Option

_PLAYER = Option("player", discord.User, msg("The player"), REQUIRED)


@at_the_top
def preferences_group(app: App) -> Group:
    group = Group(app, "preferences", msg("Your own settings, for all servers"))

    @group.subcommand("show", msg("Show your preferences"), private=True)
    async def show(reply: Reply) -> None:
        await reply.send(await actions.change(app, reply, {}), private=True)

    @group.subcommand("set", msg("Change your preferences"), *OPTIONS.values(), private=True)
    async def set_(reply: Reply, **given: str | None) -> None:
        await reply.send(await actions.change(app, reply, given), private=True)

    @group.subcommand("block", msg("Stop someone's challenges to you"), _PLAYER, private=True)
    async def block(reply: Reply, player: discord.User) -> None:
        await app[BlockService].block(reply.caller.player, human(player))
        await reply.send(blocked_screen(human(player)), private=True)

    @group.subcommand("unblock", msg("Let someone challenge you again"), _PLAYER, private=True)
    async def unblock(reply: Reply, player: discord.User) -> None:
        await app[BlockService].unblock(reply.caller.player, human(player))
        await reply.send(unblocked_screen(human(player)), private=True)

    return group
