"""Tries a thread, a direct message and a tap, to see that Discord does as expected."""

import asyncio
from collections.abc import AsyncIterator

import discord

from cogs.delivery.failures import Undelivered, delivery
from cogs.delivery.portal.channel_trial import TO_TAP, Finding, board, delete, refused

TAP_SECONDS = 120
_READY_SECONDS = 30
_THREAD_ADVICE = {
    50001: "Allow the bot Create Public Threads and Send Messages in Threads there.",
    50013: "Allow the bot Create Public Threads and Send Messages in Threads there.",
    160006: "The server has too many active threads. Archive some.",
    200001: "The server's AutoMod refused the thread's name. Look at its rules.",
}
_CLOSED = (
    "That person must share a server with the bot, allow direct messages in that server's "
    "Privacy Settings, and not have blocked the bot."
)
_NOBODY = "Discord knows no such person. Turn on Developer Mode, and use Copy User ID."
_DM_ADVICE = {50007: _CLOSED, 50278: _CLOSED, 10013: _NOBODY, 50033: _NOBODY, 50035: _NOBODY}
_TAP_ADVICE = {
    10062: "The answer took over 3 seconds. Check this machine's network and load.",
    40060: "Another program answered first. Stop whatever else uses this token.",
}


async def try_thread(client: discord.Client, channel_id: int) -> Finding:
    """Deleting the thread would need Manage Threads, so it is archived."""
    kinds = discord.ChannelType
    try:
        async with delivery(client, may_be_invalid=True):
            channel = await client.fetch_channel(channel_id)
            if not isinstance(channel, discord.TextChannel):
                return Finding(True, "Thread", "not tried, since this kind of channel has none")
            kind = kinds.news_thread if channel.is_news() else kinds.public_thread
            thread = await channel.create_thread(name="nttbot check", type=kind)
        try:
            async with delivery(client):
                await (await thread.send(**board(0).to_send())).delete()
        finally:
            async with delivery(client):
                await client.http.edit_channel(thread.id, archived=True)
    except Undelivered as failure:
        return refused("Thread", failure, _THREAD_ADVICE)
    return Finding(True, "Thread", "a thread was opened, took a board and was archived")


async def try_direct_message(client: discord.Client, user_id: int) -> Finding:
    try:
        async with delivery(client, may_be_invalid=True):
            channel = await client.create_dm(discord.Object(user_id))
            await (await channel.send(**board(0).to_send())).delete()
    except Undelivered as failure:
        return refused("DM", failure, _DM_ADVICE)
    return Finding(True, "DM", "a board was sent by direct message, and deleted")


async def try_tap(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    """Connects to the gateway. A finding that neither passes nor fails asks for the tap."""
    connection = asyncio.create_task(client.connect(reconnect=False))
    ready = asyncio.create_task(client.wait_until_ready())
    try:
        first = asyncio.FIRST_COMPLETED
        await asyncio.wait([connection, ready], timeout=_READY_SECONDS, return_when=first)
        if connection.done():
            connection.result()
        if not ready.done():
            advice = "Check that this machine may open a WebSocket, or set discord.proxy."
            yield Finding(False, "Tap", f"Discord's gateway did not answer. {advice}")
            return
        async for finding in _await_tap(client, channel_id):
            yield finding
    except Undelivered as failure:
        yield refused("Tap", failure, _TAP_ADVICE)
    finally:
        ready.cancel()
        connection.cancel()


async def _await_tap(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    def is_ours(tap: discord.Interaction) -> bool:
        return tap.channel_id == channel_id and tap.custom_id == str(TO_TAP)

    # It listens first, since the button may show before the post is answered.
    tapped = asyncio.ensure_future(client.wait_for("interaction", check=is_ours))
    async with delivery(client):
        channel = client.get_partial_messageable(channel_id)
        message = await channel.send(**board(0, to_tap=True).to_send())
    try:
        yield Finding(None, "Tap", f"tap the button in that channel within {TAP_SECONDS} seconds")
        tap = await asyncio.wait_for(tapped, TAP_SECONDS)
        async with delivery():
            await tap.response.edit_message(**board(1).to_edit())
            await tap.followup.send(
                "Your tap arrived, and the bot answered it.",
                ephemeral=True,
                allowed_mentions=discord.AllowedMentions.none(),
            )
        yield Finding(True, "Tap", "it arrived, the board changed, and a private answer followed")
    except TimeoutError:
        advice = (
            "If you did tap, clear the Interactions Endpoint URL in the developer portal, and stop "
            "whatever else uses this token."
        )
        yield Finding(False, "Tap", f"none arrived. {advice}")
    finally:
        deletion = await delete(client, message)
    if not deletion.passed:
        yield deletion
