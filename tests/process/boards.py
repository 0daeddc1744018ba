"""What can be read from one version of a board or a challenge."""

import re
from typing import NamedTuple


class Button(NamedTuple):
    verb: str
    match_id: int
    version: int
    argument: str
    custom_id: str


def buttons(version, *verbs):
    """The enabled ones; with ``verbs``, only those."""
    found = []
    for control in version.enabled:
        _, verb, match_id, _, number, argument = control["custom_id"].split("|")
        if not verbs or verb in verbs:
            found.append(Button(verb, int(match_id), int(number), argument, control["custom_id"]))
    return found


def match_id(version):
    footer = version.embeds[0].get("footer", {}).get("text", "") if version.embeds else ""
    found = re.match(r"Match #(\d+)", footer)
    return found and int(found[1])


def moves(version):
    """``None`` for anything but a board."""
    listed = version.field("Moves")
    return None if not listed else () if listed == "None yet" else tuple(listed.split(", "))


def roll(version):
    """``None`` without dice."""
    description = version.embeds[0].get("description", "") if version.embeds else ""
    found = re.search(r"The die shows (\d)", description)
    return found and int(found[1])
