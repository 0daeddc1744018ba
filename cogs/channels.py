"""Reaching a channel when there is no interaction to answer."""

from dataclasses import replace
from typing import Any

import discord

from bot.domain.match import DIRECT
from bot.services.guilds import GuildService
from cogs.reply import NotAllowed, delivery
from cogs.screen import Look, Screen

_NEEDED_TO_EDIT = ("view_channel", "manage_threads")


def _permissions(channel: object) -> discord.Permissions | None:
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return None
    if not isinstance(channel.guild, discord.Guild) or not channel.guild.me:
        return None
    try:
        return channel.permissions_for(channel.guild.me)
    except discord.ClientException:  # A thread whose parent is not cached.
        return None


def _missing(channel: object) -> list[str]:
    allowed = _permissions(channel)
    if allowed is None:
        return []
    if not allowed.view_channel:  # Which hides whether the others are granted.
        return ["view_channel"]
    needed = ["send_messages"]
    if isinstance(channel, discord.Thread):
        needed = ["send_messages_in_threads", *(["manage_threads"] if channel.locked else [])]
    return [name for name in needed if not getattr(allowed, name)]


class Channels:
    def __init__(self, client: discord.Client, guilds: GuildService) -> None:
        self._client = client
        self._guilds = guilds

    def is_member(self, guild_id: int) -> bool:
        """False where only the commands are installed, so that no channel can be reached."""
        return guild_id == DIRECT or self._client.get_guild(guild_id) is not None

    def is_unavailable(self, guild_id: int) -> bool:
        """Whether the server is in an outage, or has not loaded yet."""
        guild = self._client.get_guild(guild_id)
        return guild is not None and guild.unavailable

    def permissions(self, guild_id: int, channel_id: int) -> discord.Permissions | None:
        """``None`` where they are not known."""
        return _permissions(self._cached(guild_id, channel_id))

    def missing(self, guild_id: int, channel_id: int) -> list[str]:
        """discord.py's names of the permissions that the bot lacks to post and edit there by
        itself. Empty also where they are not known."""
        return _missing(self._cached(guild_id, channel_id))

    async def look(self, guild_id: int, channel_id: int) -> Look:
        settings = await self._guilds.settings(guild_id)
        return Look.of(settings, self.permissions(guild_id, channel_id))

    async def look_in_archive(self, guild_id: int, thread_id: int) -> Look:
        """Asks about a thread that discord.py forgot when it was archived.

        Raises ``NotAllowed`` unless the bot may post there, and so reopen it.
        """
        async with delivery(self._client):
            thread = await self._client.fetch_channel(thread_id)
        if missing := _missing(thread):
            raise NotAllowed(missing)
        return Look.of(await self._guilds.settings(guild_id), _permissions(thread))

    async def send(self, channel_id: int, screen: Screen) -> int:
        known = self._client.get_channel(channel_id)
        if missing := _missing(known):
            raise NotAllowed(missing)
        allowed = _permissions(known)
        if allowed is not None and not allowed.embed_links:  # The content repeats their heart.
            screen = replace(screen, embeds=[])
        async with delivery(self._client):
            channel = self._client.get_partial_messageable(channel_id)
            return (await channel.send(**screen.to_send())).id

    async def edit(
        self, channel_id: int, message_id: int, fields: dict[str, Any]
    ) -> discord.Message:
        lacking = _missing(self._client.get_channel(channel_id))
        if missing := [name for name in lacking if name in _NEEDED_TO_EDIT]:
            raise NotAllowed(missing)
        async with delivery(self._client):
            channel = self._client.get_partial_messageable(channel_id)
            return await channel.get_partial_message(message_id).edit(**fields)

    def _cached(self, guild_id: int, channel_id: int) -> object:
        guild = self._client.get_guild(guild_id)
        return guild and guild.get_channel_or_thread(channel_id)
