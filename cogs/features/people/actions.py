"""Showing and changing a person's preferences."""

from collections.abc import Mapping

from bot.features.people.blocks import BlockService
from bot.features.people.preferences import Turns
from bot.features.people.service import PreferenceService
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.people.options import OPTIONS, changes_of
from cogs.features.people.screens import preferences_screen
from cogs.features.people.verbs import PeopleVerb
from cogs.kit.controls import Control, OneOf, UnknownControl
from cogs.kit.screen import Screen


async def change(app: App, reply: Reply, given: Mapping[str, str | None]) -> Screen:
    """With nothing given, it only shows them."""
    changes = changes_of(given)
    if turns := changes.get("turns"):
        changes["locale"] = reply.interaction.locale.value if turns is Turns.DM else None
    reply.preferences = await app[PreferenceService].set(reply.caller.player.id, **changes)
    blocked = await app[BlockService].blocked(reply.caller.player)
    return preferences_screen(reply.preferences, blocked, app.services.now())


@on_tap(PeopleVerb.PREFERENCE)
async def choose(app: App, reply: Reply, control: Control) -> None:
    (name,) = control.fields(OneOf(OPTIONS))
    if reply.entered not in (OPTIONS[name].choices or ()):
        raise UnknownControl
    await reply.update(await change(app, reply, {name: reply.entered}))
