"""Who may look at a match, and whether someone other than the caller can see its channel."""

import discord

from bot.features.matches.errors import NoSuchMatch
from bot.features.matches.match import Match
from bot.features.matches.venue import Venue
from cogs.delivery.channels import look_up
from cogs.delivery.failures import Undelivered, delivery
from cogs.delivery.reply import Reply


async def can_read(client: discord.Client, user_id: int, venue: Venue) -> bool:
    """Discord is asked, since the bot keeps no list of members. False where it does not say."""
    try:
        channel = await look_up(client, venue.guild_id, venue.channel_id)
        if channel is None:
            return False
        async with delivery(client):
            allowed = channel.permissions_for(await channel.guild.fetch_member(user_id))
            if isinstance(channel, discord.Thread) and _needs_invitation(channel, allowed):
                await channel.fetch_member(user_id)  # It fails for someone who is not in it.
    except Undelivered:
        return False
    return allowed.view_channel and allowed.read_message_history


def _needs_invitation(thread: discord.Thread, allowed: discord.Permissions) -> bool:
    return thread.is_private() and not allowed.manage_threads


async def require_visible(reply: Reply, match: Match) -> None:
    """Its players, and whoever can see its channel. To anyone else it does not exist."""
    if not (reply.caller.player in match.players or await reply.can_view(match.venue.channel_id)):
        raise NoSuchMatch
