"""``/ntt-admin``: a server's settings, stuck matches and seasons."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.features.matches.clocks.rules import Clock
from bot.features.matches.service import MatchService
from bot.features.servers.time_zones import read_zone, suggest_zones
from bot.games.errors import Unreadable
from bot.text import msg, msg_in
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply
from cogs.delivery.slash import Group, in_admin
from cogs.features.servers import actions as managing
from cogs.kit.language_options import FOR_A_SERVER, read_language
from cogs.kit.option import REQUIRED, Offers, Option
from cogs.kit.options import CLOCK, MatchId, offers_of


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


async def _unfinished(app: App, interaction: Interaction, typed: str) -> Offers:
    if not interaction.guild_id or not managing.manages(interaction):
        return []
    return offers_of(await app[MatchService].unfinished_in_guild(interaction.guild_id))


async def _zones(app: App, interaction: Interaction, typed: str) -> Offers:
    return [(name, name) for name in suggest_zones(typed)]


_SETTINGS = (
    replace(CLOCK, description=msg("The default time for each move")),
    Option("reminders", bool, msg("Whether absent players are pinged in the channel")),
    Option("threads", bool, msg("Whether each match between people gets a thread")),
    Option(
        "boards",
        str,
        msg("Whether boards are pictures or text"),
        choices={"picture": msg_in("choice", "picture"), "text": msg_in("choice", "text")},
    ),
    Option(
        "format",
        str,
        msg("fair gives rated challenges a fresh start and two legs by default"),
        choices={"standard": msg_in("choice", "standard"), "fair": msg_in("choice", "fair")},
    ),
    Option("puzzle_channel", TextChannelId, msg("Post the day's puzzles in this channel")),
    Option(
        "post_puzzles",
        bool,
        msg("False stops the posting of puzzles; True posts them in this channel"),
    ),
    Option(
        "timezone",
        str,
        msg("A city or a zone, whose midnight begins the day here"),
        suggest=_zones,
        narrow=False,
    ),
    Option("puzzle_hour", app_commands.Range[int, 0, 23], msg("The hour of the daily post")),
    Option("puzzle_role", RoleId, msg("A role for the daily post to ping")),
    Option("champion_role", RoleId, msg("A role for the latest champion; @everyone for none")),
    FOR_A_SERVER,
)
_MATCH = Option(
    "match", MatchId, msg("Its number, which stands under its board"), REQUIRED, suggest=_unfinished
)


def _changes(given: dict[str, Any], here: int) -> dict[str, Any]:
    """The options that were given, as fields of ``GuildSettings``."""
    changes = {name: value for name, value in given.items() if value is not None}
    if "clock" in changes:
        changes["clock"] = Clock(changes["clock"])
    if "format" in changes:
        changes["fair"] = changes.pop("format") == "fair"
    if "boards" in changes:
        changes["pictures"] = changes.pop("boards") == "picture"
    if "language" in changes:
        changes["language"] = read_language(changes["language"])
    if "timezone" in changes:
        changes["timezone"] = str(read_zone(changes["timezone"]))
    if "champion_role" in changes:
        changes["champion_role_id"] = changes.pop("champion_role")
    if "puzzle_role" in changes:
        changes["puzzle_role_id"] = changes.pop("puzzle_role")
    channel_id, posting = changes.pop("puzzle_channel", None), changes.pop("post_puzzles", None)
    if posting is False and channel_id:
        raise Unreadable(msg("Either name a puzzle channel or stop the posts, not both."))
    if posting is False:
        changes.setdefault("puzzle_role_id", None)
    if channel_id or posting is not None:
        changes["puzzle_channel_id"] = None if posting is False else channel_id or here
    return changes


@in_admin
def add_to(group: Group) -> None:
    app = group.app

    @group.subcommand(
        "settings", msg("Show or change this server's settings"), *_SETTINGS, private=True
    )
    async def settings(reply: Reply, **given: Any) -> None:
        await managing.change_settings(app, reply, _changes(given, reply.caller.venue.channel_id))

    @group.subcommand(
        "end", msg("End a match or a challenge, with no result"), _MATCH, private=True
    )
    async def end(reply: Reply, match: int) -> None:
        await managing.end(app, reply, match)

    @group.subcommand(
        "season", msg("Archive the leaderboards and start a new season"), private=True
    )
    async def season(reply: Reply) -> None:
        await managing.ask_to_end_season(reply)
