"""Takes an erased person's messages and roles out of Discord.

It goes by ids alone, because their servers may be on the shards of another process.
"""

import discord

from bot.features.privacy.traces import Traces
from bot.metrics import Metrics
from cogs.delivery.background import report
from cogs.delivery.failures import Undelivered, delivery


async def remove(client: discord.Client, traces: Traces, metrics: Metrics) -> None:
    for guild_id, user_id, role_id in traces.roles:
        try:
            async with delivery(client):
                await client.http.remove_role(guild_id, user_id, role_id)
        except Undelivered as failure:
            report(failure, f"An erasure in server {guild_id}", metrics)
    forbidden = set()  # Discord counts each refused request towards a ban.
    for guild_id, channel_id, message_id in traces.messages:
        if channel_id in forbidden:
            continue
        try:
            async with delivery(client):
                await client.http.delete_message(channel_id, message_id)
        except Undelivered as failure:
            if failure.status == 403:
                forbidden.add(channel_id)
            if not failure.gone:
                report(failure, f"An erasure in server {guild_id}", metrics)
