"""Opening a thread, and archiving it."""

import time

import discord

from bot.features.matches.venue import Venue
from cogs.delivery.failures import Undelivered, delivery

_NEEDED = ("create_public_threads", "send_messages_in_threads")
_LONGEST_NAME = 100
_PAUSE = 30
"""Seconds without new threads after a call that timed out, as one does in a short rate limit."""


class Threads:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._paused_until: dict[int, float] = {}
        """By server."""

    def fit_in(self, venue: Venue) -> bool:
        """Whether it is a kind of channel that has threads, in a server that the bot is in."""
        return self._parent(venue) is not None

    def can_open(self, venue: Venue) -> bool:
        """False also while Discord limits the server's new threads, which can last minutes."""
        paused = time.monotonic() < self._paused_until.get(venue.guild_id, 0)
        return self.fit_in(venue) and not self.missing(venue) and not paused

    def is_own(self, venue: Venue) -> bool:
        """Whether it is a thread that the bot opened."""
        guild = self._client.get_guild(venue.guild_id)
        thread = guild and guild.get_thread(venue.channel_id)
        return bool(guild and thread and thread.owner_id == guild.me.id)

    def missing(self, venue: Venue) -> list[str]:
        """discord.py's names of the permissions that the bot lacks to play in threads there."""
        parent = self._parent(venue)
        if parent is None:
            return []
        allowed = parent.permissions_for(parent.guild.me)
        if not allowed.view_channel:
            return ["view_channel"]
        return [name for name in _NEEDED if not getattr(allowed, name)]

    async def open(self, venue: Venue, name: str, message_id: int | None = None) -> Venue:
        """A public thread, under that message if one is given. Ask ``can_open`` first."""
        parent = self._parent(venue)
        assert parent is not None
        name = name[:_LONGEST_NAME]
        for thread in parent.threads:  # An earlier try may have made it, and got no answer.
            if (thread.name, thread.owner_id) == (name, parent.guild.me.id):
                return Venue.server(venue.guild_id, thread.id)
        # A thread hangs from a message only for those who may read earlier messages.
        hangs = message_id and parent.permissions_for(parent.guild.me).read_message_history
        kinds = discord.ChannelType
        try:
            # Servers in Discovery refuse names with certain words and numbers.
            async with delivery(self._client, may_be_invalid=True):
                thread = await parent.create_thread(
                    name=name,
                    message=discord.Object(message_id) if hangs and message_id else None,
                    type=kinds.news_thread if parent.is_news() else kinds.public_thread,
                    auto_archive_duration=10080,  # Edits do not count as activity.
                )
        except Undelivered as failure:
            if failure.status in (0, 429):
                pause = failure.retry_after or _PAUSE
                self._paused_until[venue.guild_id] = time.monotonic() + pause
            raise
        return Venue.server(venue.guild_id, thread.id)

    async def archive(self, thread: Venue) -> None:
        """Needs no permission for the bot's own threads. A new message reopens it."""
        async with delivery(self._client):
            await self._client.http.edit_channel(thread.channel_id, archived=True)

    def _parent(self, venue: Venue) -> discord.TextChannel | None:
        guild = self._client.get_guild(venue.guild_id)
        channel = guild.get_channel(venue.channel_id) if guild and guild.me else None
        return channel if isinstance(channel, discord.TextChannel) else None
