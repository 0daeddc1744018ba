"""Showing and changing a person's preferences."""

from collections.abc import Mapping
from typing import Any

from bot.features.people.blocks import BlockService
from bot.features.people.preferences import Turns
from bot.features.people.service import PreferenceService
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.features.people.screens import preferences_screen


async def change(app: App, reply: Reply, changes: Mapping[str, Any]) -> None:
    """With no changes, it only shows them."""
    if turns := changes.get("turns"):
        locale = reply.interaction.locale.value if turns is Turns.DM else None
        changes = {**changes, "locale": locale}
    reply.preferences = await app[PreferenceService].set(reply.caller.player.id, **changes)
    blocked = await app[BlockService].blocked(reply.caller.player)
    screen = preferences_screen(reply.preferences, blocked, app.services.now())
    await reply.send(screen, private=True)
