"""Reaching a channel when there is no interaction to answer."""

from typing import Any

import discord

from bot.engine.executor import Executor
from bot.features.matches.venue import Venue
from bot.features.servers.service import GuildService
from bot.text import Language, catalogues
from cogs.delivery.failures import NotAllowed, Undelivered, delivery
from cogs.delivery.payload import Look, Payload, prepare
from cogs.kit.screen import Screen

_Channel = discord.abc.GuildChannel | discord.Thread
_NEEDED_TO_EDIT = ("view_channel", "manage_threads")


def _permissions(channel: object) -> discord.Permissions | None:
    if not isinstance(channel, _Channel):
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


async def _find(client: discord.Client, guild_id: int, channel_id: int) -> _Channel | None:
    """``None`` outside the bot's servers. Discord is asked for a thread that discord.py does not
    know: one that is archived, or so new that the gateway has yet to tell of it."""
    guild = client.get_guild(guild_id)
    if guild is None:
        return None
    if known := guild.get_channel_or_thread(channel_id):
        return known
    async with delivery(client):
        return await guild.fetch_channel(channel_id)


async def look_up(client: discord.Client, guild_id: int, channel_id: int) -> _Channel | None:
    """A channel or a thread of that server, even an archived one, unless it is gone or hidden."""
    try:
        found = await _find(client, guild_id, channel_id)
    except discord.InvalidData:  # It is another server's.
        return None
    except Undelivered as failure:
        if failure.passing:
            raise
        return None
    return None if isinstance(found, discord.Thread) and not found.parent else found


class Channels:
    def __init__(self, client: discord.Client, guilds: GuildService, executor: Executor) -> None:
        self._client = client
        self._guilds = guilds
        self._executor = executor

    def is_member(self, venue: Venue) -> bool:
        """False where only the commands are installed, so that no channel can be reached."""
        if venue.in_server:
            return self._client.get_guild(venue.guild_id) is not None
        return not venue.is_guest

    def is_unavailable(self, guild_id: int) -> bool:
        """Whether the server is in an outage, or has not loaded yet."""
        guild = self._client.get_guild(guild_id)
        return guild is not None and guild.unavailable

    def can_reach(self, venue: Venue) -> bool:
        return self.is_member(venue) and not self.is_unavailable(venue.guild_id)

    def permissions(self, venue: Venue) -> discord.Permissions | None:
        """``None`` where they are not known."""
        return _permissions(self._cached(venue))

    def missing(self, venue: Venue) -> list[str]:
        """discord.py's names of the permissions that the bot lacks to post and edit there by
        itself. Empty also where they are not known."""
        return _missing(self._cached(venue))

    def missing_to_edit(self, venue: Venue) -> list[str]:
        return [name for name in self.missing(venue) if name in _NEEDED_TO_EDIT]

    async def has_threads_on(self, venue: Venue) -> bool:
        return (await self._guilds.settings(venue.guild_id)).threads

    async def language(self, venue: Venue, its_own: str | None = None) -> Language:
        if venue.in_server and not its_own:
            settings = await self._guilds.settings(venue.guild_id)
            return await catalogues.load(settings.public_language)
        return await catalogues.load(catalogues.nearest(its_own or catalogues.SOURCE))

    async def send(self, venue: Venue, screen: Screen, nonce: str | None = None) -> int:
        """With the ``nonce`` of a recent message, Discord answers with that and posts nothing."""
        known = await self._find(venue)
        return await self._send(venue, screen, known, nonce)

    async def send_to_archive(self, venue: Venue, screen: Screen, nonce: str | None = None) -> int:
        """Reopens a thread, which discord.py forgot when it was archived."""
        async with delivery(self._client):
            thread = await self._client.fetch_channel(venue.channel_id)
        return await self._send(venue, screen, thread, nonce)

    async def edit(self, venue: Venue, message_id: int, screen: Screen) -> None:
        known = await self._find(venue)
        if missing := [name for name in _missing(known) if name in _NEEDED_TO_EDIT]:
            raise NotAllowed(missing)
        payload = await self._payload(venue, screen, known)
        async with delivery(self._client):
            channel = self._client.get_partial_messageable(venue.channel_id)
            await channel.get_partial_message(message_id).edit(**payload.to_edit())

    async def delete(self, venue: Venue, message_id: int) -> None:
        if "view_channel" in self.missing(venue):
            raise NotAllowed(["view_channel"])
        async with delivery(self._client):
            channel = self._client.get_partial_messageable(venue.channel_id)
            await channel.get_partial_message(message_id).delete()

    async def direct(self, user_id: int) -> Venue:
        """The bot's DM with that person. Whether it is closed shows only on sending."""
        async with delivery(self._client):
            return Venue.direct((await self._client.create_dm(discord.Object(user_id))).id)

    async def _find(self, venue: Venue) -> _Channel | None:
        if not self.is_member(venue):
            raise NotAllowed(["membership"])
        if self.is_unavailable(venue.guild_id):
            raise Undelivered(reason="the server is unavailable")
        return await _find(self._client, venue.guild_id, venue.channel_id)

    async def _send(self, venue: Venue, screen: Screen, known: object, nonce: str | None) -> int:
        if missing := _missing(known):
            raise NotAllowed(missing)
        payload, allowed = await self._payload(venue, screen, known), _permissions(known)
        if allowed is not None and not allowed.embed_links:  # The content repeats their heart.
            payload.embeds = []
        fields: dict[str, Any] = payload.to_send() | {"nonce": nonce}
        async with delivery(self._client):
            channel = self._client.get_partial_messageable(venue.channel_id)
            return (await channel.send(**fields)).id

    async def _payload(self, venue: Venue, screen: Screen, known: object) -> Payload:
        settings = await self._guilds.settings(venue.guild_id)
        say = await self.language(venue, screen.language)
        return await prepare(self._executor, screen, Look.of(settings, _permissions(known), say))

    def _cached(self, venue: Venue) -> object:
        guild = self._client.get_guild(venue.guild_id)
        return guild and guild.get_channel_or_thread(venue.channel_id)
