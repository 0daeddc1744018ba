"""``/ntt-admin``: a server's settings and seasons."""

from dataclasses import replace
from typing import Any

from bot.features.matches.clocks.rules import Clock
from bot.features.servers.time_zones import read_zone, suggest_zones
from bot.text import msg, msg_in
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply
from cogs.delivery.slash import Group, in_admin
from cogs.features.servers import actions
from cogs.features.servers.sections import SECTIONS
from cogs.kit.language_options import FOR_A_SERVER, read_language
from cogs.kit.option import Offers, Option
from cogs.kit.options import CLOCK


async def _zones(app: App, interaction: Interaction, typed: str) -> Offers:
    return [(name, name) for name in suggest_zones(typed)]


_SETTINGS = (
    replace(CLOCK, description=msg("The clock of a challenge that names none")),
    Option("reminders", bool, msg("Whether absent players are pinged in the channel")),
    Option("threads", bool, msg("Whether each match between people gets a thread")),
    Option(
        "boards",
        str,
        msg("Whether boards are pictures or text"),
        choices={"picture": msg_in("choice", "picture"), "text": msg_in("choice", "text")},
    ),
    Option(
        "format",
        str,
        msg("fair gives rated challenges a fresh start and two legs by default"),
        choices={"standard": msg_in("choice", "standard"), "fair": msg_in("choice", "fair")},
    ),
    Option(
        "timezone",
        str,
        msg("A city or a zone, whose midnight begins the day here"),
        suggest=_zones,
        narrow=False,
    ),
    FOR_A_SERVER,
)


def _changes(given: dict[str, Any]) -> dict[str, Any]:
    """Those of this feature's own options that were given, as fields of ``GuildSettings``."""
    changes = {option.name: given[option.name] for option in _SETTINGS if option.name in given}
    if "clock" in changes:
        changes["clock"] = Clock(changes["clock"])
    if "format" in changes:
        changes["fair"] = changes.pop("format") == "fair"
    if "boards" in changes:
        changes["pictures"] = changes.pop("boards") == "picture"
    if "language" in changes:
        changes["language"] = read_language(changes["language"])
    if "timezone" in changes:
        changes["timezone"] = str(read_zone(changes["timezone"]))
    return changes


@in_admin
def add_to(group: Group) -> None:
    app = group.app
    options = *_SETTINGS, *(option for section in SECTIONS for option in section.options)

    @group.subcommand(
        "settings", msg("Show or change this server's settings"), *options, private=True
    )
    async def settings(reply: Reply, **values: Any) -> None:
        given = {name: value for name, value in values.items() if value is not None}
        await actions.change_settings(app, reply, _changes(given), given)

    @group.subcommand(
        "season", msg("Archive the leaderboards and start a new season"), private=True
    )
    async def season(reply: Reply) -> None:
        await actions.ask_to_end_season(reply)
