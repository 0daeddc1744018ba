"""Showing and changing a person's preferences."""

from collections.abc import Mapping
from typing import Any

from cogs.app import App
from cogs.delivery.reply import Reply
from cogs.screens.preferences import preferences_screen


async def change(app: App, reply: Reply, changes: Mapping[str, Any]) -> None:
    """With no changes, it only shows them."""
    reply.preferences = await app.services.preferences.set(reply.caller.player.id, **changes)
    await reply.send(preferences_screen(reply.preferences), private=True)
