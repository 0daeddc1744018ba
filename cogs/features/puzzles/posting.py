"""Sending a server's daily post."""

import discord

from bot.features.matches.venue import Venue
from bot.features.puzzles.daily_posts import DAILY_POST, PUZZLE_DAY, DailyPostService
from bot.features.servers.service import GuildService
from bot.features.servers.settings import GuildSettings
from bot.outbox import Row
from cogs.delivery.app import App
from cogs.delivery.channels import look_up
from cogs.delivery.worker import delivers
from cogs.features.puzzles.daily_post import DIGEST_LINES, daily_post_screen


@delivers(PUZZLE_DAY)
async def begin_day(app: App, row: Row) -> Row | None:
    due = await app[DailyPostService].owe(row.guild_id)
    return row.again(due) if due else None


@delivers(DAILY_POST)
async def post_daily(app: App, row: Row) -> None:
    guild_id = row.guild_id
    settings = await app[GuildService].settings(guild_id)
    if not settings.puzzle_channel_id:
        return
    venue = Venue.server(guild_id, settings.puzzle_channel_id)
    if app.channels.is_member(venue) and (
        post := await app[DailyPostService].compose(row, settings)
    ):
        more = [await line(app, guild_id) for line in DIGEST_LINES] if post.digest else []
        role = _role(app, settings, guild_id)
        screen = daily_post_screen(post, more, role.id if role else None)
        await app.channels.send(venue, screen, row.nonce())


async def posting_rights(app: App, guild_id: int, channel_id: int) -> discord.Permissions | None:
    """The bot's permissions in that channel, or ``None`` if no post would go out there."""
    channel = await look_up(app.client, guild_id, channel_id)
    if channel is None:
        return None
    allowed = channel.permissions_for(channel.guild.me)
    sends = allowed.send_messages
    if isinstance(channel, discord.Thread):
        sends = allowed.send_messages_in_threads and (allowed.manage_threads or not channel.locked)
    return allowed if sends and allowed.view_channel else None


def can_ping(app: App, settings: GuildSettings, guild_id: int) -> bool:
    """Whether the daily post would notify the role that the server chose."""
    role, channel_id = _role(app, settings, guild_id), settings.puzzle_channel_id
    if role is None:
        return False
    allowed = app.channels.permissions(Venue.server(guild_id, channel_id)) if channel_id else None
    return role.mentionable or (allowed or role.guild.me.guild_permissions).mention_everyone


def _role(app: App, settings: GuildSettings, guild_id: int) -> discord.Role | None:
    guild = app.client.get_guild(guild_id)
    return guild.get_role(settings.puzzle_role_id) if guild and settings.puzzle_role_id else None
