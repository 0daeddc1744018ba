"""Reaching a channel when there is no interaction to answer."""

from typing import Any

import discord

from bot.domain.match import DIRECT
from bot.services.guilds import GuildService
from cogs.reply import delivery
from cogs.screen import Look, Screen


class Channels:
    def __init__(self, client: discord.Client, guilds: GuildService) -> None:
        self._client = client
        self._guilds = guilds

    def is_member(self, guild_id: int) -> bool:
        """False where only the commands are installed, so that no channel can be reached."""
        return guild_id == DIRECT or self._client.get_guild(guild_id) is not None

    def permissions(self, guild_id: int, channel_id: int) -> discord.Permissions | None:
        """``None`` where they are not known."""
        guild = self._client.get_guild(guild_id)
        channel = guild and guild.get_channel_or_thread(channel_id)
        if not guild or not channel or not guild.me:
            return None
        try:
            return channel.permissions_for(guild.me)
        except discord.ClientException:  # A thread whose parent is not cached.
            return None

    def missing(self, guild_id: int, channel_id: int) -> list[str]:
        """discord.py's names of the permissions that the bot lacks to post and edit there by
        itself. Empty also where they are not known."""
        allowed = self.permissions(guild_id, channel_id)
        if allowed is None:
            return []
        if not allowed.view_channel:  # Which hides whether the others are granted.
            return ["view_channel"]
        channel = self._client.get_channel(channel_id)
        needed = ["send_messages"]
        if isinstance(channel, discord.Thread):
            needed = ["send_messages_in_threads", *(["manage_threads"] if channel.locked else [])]
        return [name for name in needed if not getattr(allowed, name)]

    async def look(self, guild_id: int, channel_id: int) -> Look:
        settings = await self._guilds.settings(guild_id)
        return Look.of(settings, self.permissions(guild_id, channel_id))

    async def send(self, channel_id: int, screen: Screen) -> int:
        async with delivery(self._client):
            channel = self._client.get_partial_messageable(channel_id)
            return (await channel.send(**screen.to_send())).id

    async def edit(
        self, channel_id: int, message_id: int, fields: dict[str, Any]
    ) -> discord.Message:
        async with delivery(self._client):
            channel = self._client.get_partial_messageable(channel_id)
            return await channel.get_partial_message(message_id).edit(**fields)
