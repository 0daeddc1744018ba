"""The daily post in ``/ntt-admin settings``."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands

from bot.games.errors import Unreadable
from bot.text import lines, msg
from cogs.delivery.app import App
from cogs.delivery.refusals import CannotPostThere, NotEveryone
from cogs.delivery.reply import Reply
from cogs.features.puzzles.daily_post import can_ping, posting_rights
from cogs.features.servers.sections import SECTIONS, RoleId, Section, Shown, TextChannelId
from cogs.kit.option import Option

_OPTIONS = (
    Option(
        "puzzle_channel",
        TextChannelId,
        msg("Post the day's puzzles in this channel"),
        label=msg("Channel of the daily puzzles"),
    ),
    Option(
        "post_puzzles",
        bool,
        msg("False stops the posting of puzzles; True posts them in this channel"),
        label=msg("Daily puzzles here"),
    ),
    Option(
        "puzzle_hour",
        app_commands.Range[int, 0, 23],
        msg("The hour of the daily post"),
        label=msg("Hour of the daily puzzles"),
    ),
    Option(
        "puzzle_role",
        RoleId,
        msg("A role for the daily post to ping"),
        label=msg("Role for the daily puzzles"),
    ),
)


async def _read(app: App, reply: Reply, given: Mapping[str, Any]) -> dict[str, Any]:
    venue = reply.caller.venue
    channel_id, posting = given.get("puzzle_channel"), given.get("post_puzzles")
    changes: dict[str, Any] = {}
    if posting is False:
        if channel_id:
            raise Unreadable(msg("Either name a puzzle channel or stop the posts, not both."))
        changes = {"puzzle_channel_id": None, "puzzle_role_id": None}
    if role_id := given.get("puzzle_role"):
        if role_id == venue.guild_id:  # The id of @everyone.
            raise NotEveryone
        changes["puzzle_role_id"] = role_id
    if channel_id or posting:
        changes["puzzle_channel_id"] = channel_id = channel_id or venue.channel_id
        rights = await posting_rights(app, venue.guild_id, channel_id)
        if not (rights and rights.embed_links):
            raise CannotPostThere
    if "puzzle_hour" in given:
        changes["puzzle_hour"] = given["puzzle_hour"]
    return changes


async def _show(app: App, reply: Reply) -> Shown:
    settings, guild_id = reply.settings, reply.caller.guild_id
    channel, role = settings.puzzle_channel_id, settings.puzzle_role_id
    # Translators: {time} is such as 09:00.
    posted = msg(
        "Daily puzzles: {channel}, at {time}",
        channel=f"<#{channel}>",
        time=f"{settings.puzzle_hour:02}:00",
    )
    if channel and await posting_rights(app, guild_id, channel) is None:
        posted = msg(
            "Daily puzzles: **not posted**, as I cannot post in {channel}. Let me view it, send "
            "messages and embed links there, or choose another `puzzle_channel`.",
            channel=f"<#{channel}>",
        )
    silent = msg("I cannot ping that role; in its settings, allow anyone to mention it.")
    said = lines(
        posted if channel else msg("Daily puzzles: **not posted**"),
        msg("Puzzle role: {role}", role=f"<@&{role}>") if role else None,
        silent if role and not can_ping(app, settings, guild_id) else None,
    )
    return Shown(said)


SECTIONS.append(Section(_OPTIONS, _read, _show))
