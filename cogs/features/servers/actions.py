"""What a server's managers do: settings, the theme and seasons."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.features.matches.venue import Venue
from bot.features.servers.service import GuildService
from bot.games.errors import Refusal
from bot.render.theme import Theme
from bot.text import Text, msg
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply
from cogs.delivery.routes import on_tap
from cogs.features.matches.screens.threads import NO_THREADS_HERE, lacking_for_threads
from cogs.features.servers import menus, screens
from cogs.features.servers.options import own_changes
from cogs.features.servers.sections import BUTTONS, SECTIONS, Shown
from cogs.features.servers.verbs import ServerVerb
from cogs.kit.controls import COUNT, Control
from cogs.kit.option import Option
from cogs.kit.screen import Screen


class NeedsManageServer(Refusal):
    template = msg("That needs the Manage Server permission; ask someone who has it.")


def manages(interaction: Interaction) -> bool:
    allowed = interaction.permissions
    return interaction.guild_id is not None and (allowed.manage_guild or allowed.administrator)


def managed_guild(reply: Reply) -> int:
    """The server's id, if the caller may manage it."""
    if not manages(reply.interaction):
        raise NeedsManageServer
    return reply.caller.guild_id


async def change_settings(app: App, reply: Reply, given: Mapping[str, Any]) -> None:
    """Takes options of ``/ntt-admin settings``."""
    guild_id, changes = managed_guild(reply), own_changes(given)
    for section in SECTIONS:
        changes |= await section.read(app, reply, given)
    reply.settings = await app[GuildService].set(guild_id, **changes)


async def settings_page(app: App, reply: Reply, changing: Option | None = None) -> Screen:
    managed_guild(reply)
    shown = [await section.show(app, reply) for section in SECTIONS]
    if reply.settings.threads:
        shown.insert(0, Shown(None, _against_threads(app, reply.caller.venue)))
    values = [await menus.values_menu(app, reply, changing)] if changing else []
    screen = screens.settings_screen(reply.settings, app.services.limits, shown)
    return replace(screen, rows=[[menus.settings_menu()], values or BUTTONS])


@on_tap(ServerVerb.SETTINGS, private=True)
async def show_settings(app: App, reply: Reply, control: Control) -> None:
    await reply.send(await settings_page(app, reply), private=True)


@on_tap(ServerVerb.WHICH_SETTING)
async def choose_setting(app: App, reply: Reply, control: Control) -> None:
    await reply.update(await settings_page(app, reply, menus.option_named(reply.entered)))


@on_tap(ServerVerb.SETTING)
async def choose_value(app: App, reply: Reply, control: Control) -> None:
    option = menus.option_named(control.argument)
    await change_settings(app, reply, {option.name: await menus.chosen(app, reply, option)})
    await reply.update(await settings_page(app, reply))


def _against_threads(app: App, venue: Venue) -> Text | None:
    if not app.threads.fit_in(venue):
        return NO_THREADS_HERE
    missing = app.threads.missing(venue)
    return lacking_for_threads(missing) if missing else None


async def set_theme(app: App, reply: Reply, theme: Theme) -> None:
    reply.settings = await app[GuildService].set(managed_guild(reply), theme=theme)
    await reply.send(screens.theme_screen(theme, new=True), private=True)


async def recolour(app: App, reply: Reply, colours: dict[str, str]) -> None:
    reply.settings = await app[GuildService].recolour(managed_guild(reply), colours)
    await reply.send(screens.theme_screen(reply.settings.theme, new=True), private=True)


async def ask_to_end_season(reply: Reply) -> None:
    managed_guild(reply)
    await reply.send(screens.season_question_screen(reply.settings.season), private=True)


@on_tap(ServerVerb.CONFIRM_SEASON)
async def confirm_season(app: App, reply: Reply, control: Control) -> None:
    (season,) = control.fields(COUNT)
    settings = await app[GuildService].end_season(managed_guild(reply), int(season))
    await reply.update(screens.new_season_screen(settings.season))
