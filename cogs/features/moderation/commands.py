"""The subcommands of ``/ntt-admin`` that deal with players and results."""

from dataclasses import replace

import discord

from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.moderation.reports import ReportService
from bot.features.moderation.service import ModerationService
from bot.features.moderation.voiding import VoidService
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply, human
from cogs.delivery.slash import Group, in_admin
from cogs.features.moderation import actions, screens
from cogs.features.servers.actions import managed_guild, manages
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
    "match",
    MatchId,
    msg("The number under the match's board"),
    REQUIRED,
    suggest=_unfinished,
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
        guild_id = managed_guild(reply)
        if player.bot:
            raise screens.CannotBanBots
        await app[ModerationService].require_not_banned(guild_id, human(player))
        await reply.send(screens.ban_question_screen(human(player)), private=True)

    @group.subcommand("unban", msg("Lift a ban"), _PLAYER, private=True)
    async def unban(reply: Reply, player: discord.User) -> None:
        await app[ModerationService].unban(managed_guild(reply), human(player))
        await reply.send(screens.unbanned_screen(human(player)), private=True)

    @group.subcommand(
        "remove", msg("Take someone off this season's leaderboards"), _PLAYER, private=True
    )
    async def remove(reply: Reply, player: discord.User) -> None:
        await app[ModerationService].remove(managed_guild(reply), human(player))
        await reply.send(screens.removed_screen(human(player)), private=True)

    @group.subcommand(
        "void", msg("Cancel a result permanently, and recompute the ratings"), _RESULT, private=True
    )
    async def void(reply: Reply, match: int) -> None:
        managed_guild(reply)
        last = await app[VoidService].voidable(reply.caller, Ref(match))
        await reply.send(screens.void_question_screen(last), private=True)

    @group.subcommand(
        "report", msg("See a player's accuracy and most frequent opponents"), _PLAYER, private=True
    )
    async def report(reply: Reply, player: discord.User) -> None:
        figures = await app[ReportService].report(managed_guild(reply), human(player))
        await reply.send(screens.report_screen(figures), private=True)

    @group.subcommand(
        "export", msg("Download the finished matches and the leaderboards"), private=True
    )
    async def export(reply: Reply) -> None:
        await actions.export(app, reply)
