"""``/ntt-admin`` and ``/theme``: a server's settings, seasons and colours."""

from typing import Any

from bot.games.errors import Unreadable
from bot.render.theme import DEFAULT_THEME, PRESETS, ROLES
from bot.text import msg, one_of
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.slash import FOR_MANAGERS, Group, at_the_top, in_admin
from cogs.features.servers import actions
from cogs.features.servers.options import all_options
from cogs.features.servers.screens import theme_screen
from cogs.kit.option import REQUIRED, Option

_PRESET = Option("name", str, msg("Which one"), REQUIRED, {name: name for name in PRESETS})
_COLOURS = (
    Option("accent", str, msg("The stripe of the embed")),
    Option("board", str, msg("The background")),
    Option("first", str, msg("The pieces of whoever moves first")),
    Option("second", str, msg("The pieces of whoever moves second")),
    Option("highlight", str, msg("The last move, the winning line and hints")),
)
_SETTING = msg("Choose your own colours: #ff8800, orange or rgb(255,136,0)")


@in_admin
def add_to(group: Group) -> None:
    app = group.app
    options = all_options().values()

    @group.subcommand(
        "settings", msg("Show or change this server's settings"), *options, private=True
    )
    async def settings(reply: Reply, **values: Any) -> None:
        given = {name: value for name, value in values.items() if value is not None}
        await actions.change_settings(app, reply, given)
        await reply.send(await actions.settings_page(app, reply), private=True)

    @group.subcommand(
        "season", msg("Archive the leaderboards and start a new season"), private=True
    )
    async def season(reply: Reply) -> None:
        await actions.ask_to_end_season(reply)


@at_the_top
def theme_group(app: App) -> Group:
    group = Group(app, "theme", msg("Board colours"), **FOR_MANAGERS)

    @group.subcommand("show", msg("See this server's colours on a sample board"), private=True)
    async def show(reply: Reply) -> None:
        await reply.send(theme_screen(reply.settings.theme, new=False), private=True)

    @group.subcommand("preset", msg("Use a ready-made theme"), _PRESET, private=True)
    async def preset(reply: Reply, name: str) -> None:
        await actions.set_theme(app, reply, PRESETS[name])

    @group.subcommand("set", _SETTING, *_COLOURS, private=True)
    async def set_(reply: Reply, **given: str | None) -> None:
        colours = {role: colour for role, colour in given.items() if colour is not None}
        if not colours:
            # Translators: {options} is a list of options' names.
            none = msg("No colour was given; set at least one of {options}.")
            raise Unreadable(none(options=one_of(ROLES)))
        await actions.recolour(app, reply, colours)

    @group.subcommand("reset", msg("Go back to the default colours"), private=True)
    async def reset(reply: Reply) -> None:
        await actions.set_theme(app, reply, DEFAULT_THEME)

    return group
