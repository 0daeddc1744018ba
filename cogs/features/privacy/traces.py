"""Deletes the messages that an erasure leaves in Discord."""

from bot.features.privacy.traces import DELETION
from bot.outbox import Row
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered, delivery
from cogs.delivery.worker import delivers


@delivers(DELETION)
async def delete_next(app: App, row: Row) -> Row | None:
    channel_id, message_id, *left = row.detail.split()
    try:
        async with delivery(app.client):
            await app.client.http.delete_message(channel_id, message_id)
    except Undelivered as failure:
        if not failure.gone:
            raise
    return row.again(app.services.now(), " ".join((channel_id, *left))) if left else None
