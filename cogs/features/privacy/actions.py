"""A copy of a person's data, and its erasure."""

from bot.features.privacy.service import PrivacyService
from bot.games.errors import Refusal
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.matches.screens.buttons import Spot, add_button
from cogs.features.privacy.screens import (
    ERASED_SCREEN,
    EXPORTED,
    erase_screen,
    file_screens,
    privacy_screen,
)
from cogs.features.privacy.verbs import PrivacyVerb
from cogs.kit.controls import Control


class CannotAttach(Refusal):
    template = msg("I may not attach files here; ask again in a direct message to me.")


for spot in (Spot.RULES, Spot.AS_A_GUEST):
    add_button(spot, msg("Your data"), PrivacyVerb.YOUR_DATA)


@on_tap(PrivacyVerb.YOUR_DATA, private=True)
async def your_data(app: App, reply: Reply, control: Control) -> None:
    await reply.send(privacy_screen(), private=True)


@on_tap(PrivacyVerb.EXPORT, private=True)
async def export(app: App, reply: Reply, control: Control) -> None:
    if not (await reply.look(private=True)).files:
        raise CannotAttach
    limit = reply.interaction.filesize_limit
    files = await app[PrivacyService].export(reply.caller.player, limit)
    for screen in file_screens(EXPORTED, files, limit):
        await reply.send(screen, private=True)


@on_tap(PrivacyVerb.ERASE)
async def erase(app: App, reply: Reply, control: Control) -> None:
    await reply.update(erase_screen(reply.caller.player))


@on_tap(PrivacyVerb.CONFIRM_ERASE)
async def confirm_erase(app: App, reply: Reply, control: Control) -> None:
    control.fields(str(reply.caller.player.id))
    await app[PrivacyService].erase(reply.caller.player)
    await reply.update(ERASED_SCREEN)
