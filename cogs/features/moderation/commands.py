"""The subcommands of ``/ntt-admin`` that deal with players and results."""

from dataclasses import replace

import discord

from bot.features.matches.service import MatchService
from bot.features.moderation.voiding import VoidService
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply, human
from cogs.delivery.slash import Group, in_admin
from cogs.features.moderation import actions
from cogs.features.servers.actions import manages
from cogs.kit.option import REQUIRED, Offers, Option
from cogs.kit.options import MatchId, offers_of


async def _unfinished(app: App, interaction: Interaction, typed: str) -> Offers:
    if not interaction.guild_id or not manages(interaction):
        return []
    return offers_of(await app[MatchService].unfinished_in_guild(interaction.guild_id))


async def _results(app: App, interaction: Interaction, typed: str) -> Offers:
    if not interaction.guild_id or not manages(interaction):
        return []
    typed = "" if typed.lower() == "nan" else typed  # An empty number arrives as NaN.
    return offers_of(await app[VoidService].candidates(interaction.guild_id, typed))


_PLAYER = Option(
    "player", discord.User, msg("The player; for someone who has left, paste their id"), REQUIRED
)
_MATCH = Option(
    "match", MatchId, msg("Its number, which stands under its board"), REQUIRED, suggest=_unfinished
)
_RESULT = replace(_MATCH, suggest=_results, narrow=False)


@in_admin
def add_to(group: Group) -> None:
    app = group.app

    @group.subcommand(
        "end", msg("End a match or a challenge, with no result"), _MATCH, private=True
    )
    async def end(reply: Reply, match: int) -> None:
        await actions.end(app, reply, match)

    @group.subcommand(
        "ban", msg("Bar someone from playing people and the leaderboards"), _PLAYER, private=True
    )
    async def ban(reply: Reply, player: discord.User) -> None:
        await actions.ask_to_ban(app, reply, player)

    @group.subcommand("unban", msg("Lift a ban"), _PLAYER, private=True)
    async def unban(reply: Reply, player: discord.User) -> None:
        await actions.unban(app, reply, human(player))

    @group.subcommand(
        "remove", msg("Take someone off this season's leaderboards"), _PLAYER, private=True
    )
    async def remove(reply: Reply, player: discord.User) -> None:
        await actions.remove(app, reply, human(player))

    @group.subcommand(
        "void", msg("Cancel a result for good, and recompute the ratings"), _RESULT, private=True
    )
    async def void(reply: Reply, match: int) -> None:
        await actions.ask_to_void(app, reply, match)

    @group.subcommand(
        "report", msg("A player's accuracy and most frequent opponents"), _PLAYER, private=True
    )
    async def report(reply: Reply, player: discord.User) -> None:
        await actions.report(app, reply, human(player))

    @group.subcommand(
        "export", msg("Download the finished matches and the leaderboards"), private=True
    )
    async def export(reply: Reply) -> None:
        await actions.export(app, reply)
