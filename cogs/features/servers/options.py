"""The settings that a server's managers choose, by a command's options or from menus."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.features.matches.clocks.rules import Clock
from bot.features.servers.time_zones import read_zone, suggest_zones
from bot.text import msg, msg_in
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction
from cogs.features.servers.sections import SECTIONS
from cogs.kit.languages import FOR_A_SERVER, read_language
from cogs.kit.option import Offers, Option
from cogs.kit.options import CLOCK


async def _zones(app: App, interaction: Interaction, typed: str) -> Offers:
    return [(name, name) for name in suggest_zones(typed)]


_OWN = (
    replace(
        CLOCK,
        description=msg("The clock of a challenge that names none"),
        label=msg("Default clock"),
    ),
    Option(
        "reminders",
        bool,
        msg("Whether absent players are pinged in the channel"),
        label=msg("Reminders"),
    ),
    Option(
        "threads",
        bool,
        msg("Whether each match between people gets a thread"),
        label=msg("Threads"),
    ),
    Option(
        "boards",
        str,
        msg("Whether boards are pictures or text"),
        choices={"picture": msg("Pictures"), "text": msg("Text")},
        label=msg("Boards"),
    ),
    Option(
        "format",
        str,
        msg("When rated challenges get a new position and two matches"),
        choices={
            "auto": msg_in("format", "Auto: a new position and two matches between experts"),
            "standard": msg_in("format", "Standard: the usual board, played once"),
            "fair": msg_in("format", "Fair: always a new position and two matches"),
        },
        label=msg("Format"),
    ),
    Option(
        "timezone",
        str,
        msg("A city or a zone, whose midnight begins the day here"),
        suggest=_zones,
        narrow=False,
        label=msg("Time zone"),
    ),
    FOR_A_SERVER,
)
_FAIR = {"auto": None, "standard": False, "fair": True}


def all_options() -> dict[str, Option]:
    """By name, with those that other features add."""
    added = (option for section in SECTIONS for option in section.options)
    return {option.name: option for option in (*_OWN, *added)}


def own_changes(given: Mapping[str, Any]) -> dict[str, Any]:
    """Those of this feature's own options that were given, as fields of ``GuildSettings``."""
    changes = {option.name: given[option.name] for option in _OWN if option.name in given}
    if "clock" in changes:
        changes["clock"] = Clock(changes["clock"])
    if "format" in changes:
        changes["fair"] = _FAIR[changes.pop("format")]
    if "boards" in changes:
        changes["pictures"] = changes.pop("boards") == "picture"
    if "language" in changes:
        changes["language"] = read_language(changes["language"])
    if "timezone" in changes:
        changes["timezone"] = str(read_zone(changes["timezone"]))
    return changes
