"""Follows an erasure that ``nttbot forget`` made beside the running bot."""

from bot.features.privacy.erasures import ERASURE, Erasures
from bot.outbox import Row
from cogs.delivery.app import App
from cogs.delivery.worker import delivers


@delivers(ERASURE)
async def drop_cached(app: App, row: Row) -> None:
    await app[Erasures].drop_cached(row.detail)
