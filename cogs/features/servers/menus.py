"""The settings as menus: one that picks a setting, and one for each setting's values."""

import re
from typing import Any

from discord import ComponentType

from bot.text import Text, msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.features.servers.options import all_options
from cogs.features.servers.sections import RoleId, TextChannelId
from cogs.features.servers.verbs import ServerVerb
from cogs.kit.controls import SNOWFLAKE, Control, UnknownControl
from cogs.kit.option import Option
from cogs.kit.screen import Menu, MenuEntry

_FILLED_BY_DISCORD = {
    TextChannelId: ComponentType.channel_select,
    RoleId: ComponentType.role_select,
}


def settings_menu() -> Menu:
    entries = [
        MenuEntry(_label(option), name, option.description)
        for name, option in all_options().items()
    ]
    return Menu(msg("Change a setting…"), Control(ServerVerb.WHICH_SETTING), entries)


def option_named(name: str) -> Option:
    if name not in (options := all_options()):
        raise UnknownControl
    return options[name]


async def values_menu(app: App, reply: Reply, option: Option) -> Menu:
    control = Control(ServerVerb.SETTING, option.name)
    if kind := _FILLED_BY_DISCORD.get(option.kind):
        return Menu(_label(option), control, kind=kind)
    values = await _values(app, reply, option)
    return Menu(_label(option), control, [MenuEntry(n, str(v)) for v, n in values.items()])


async def chosen(app: App, reply: Reply, option: Option) -> Any:
    """What was picked in its menu, as the command's option would give it."""
    if option.kind in _FILLED_BY_DISCORD:
        if re.fullmatch(SNOWFLAKE, reply.entered):
            return int(reply.entered)
    else:
        for value in await _values(app, reply, option):
            if str(value) == reply.entered:
                return value
    raise UnknownControl


def _label(option: Option) -> Text:
    return option.label or option.description


async def _values(app: App, reply: Reply, option: Option) -> dict[Any, Text]:
    if option.choices:
        return dict(option.choices)
    if option.suggest:
        return {value: name for name, value in await option.suggest(app, reply.interaction, "")}
    if option.kind is bool:
        return {True: msg("On"), False: msg("Off")}
    return {n: str(n) for n in range(option.kind.min_value, option.kind.max_value + 1)}
