"""What follows an erasure: its messages in Discord are deleted, and its caches dropped."""

from bot.features.privacy.erasures import ERASURE, Erasures
from bot.features.privacy.service import DELETION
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


@delivers(ERASURE)
async def drop_cached(app: App, row: Row) -> None:
    """After one that ``nttbot forget`` made beside the running bot."""
    await app[Erasures].drop_cached(row.detail)
