"""The preferences that a person chooses, by a command's options or from menus."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.features.people.preferences import BoardStyle, Turns
from bot.text import msg
from cogs.kit.languages import FOR_ONESELF, read_language
from cogs.kit.option import Option

OPTIONS = {
    option.name: option
    for option in (
        Option(
            "turns",
            str,
            msg("Where you are told of your turn and your results"),
            choices={
                Turns.CHANNEL.value: msg("A ping in the match's channel"),
                Turns.DM.value: msg("DM: a direct message"),
                Turns.OFF.value: msg("Off: no notice"),
            },
            label=msg("Turns and results"),
        ),
        Option(
            "boards",
            str,
            msg("How boards are shown to you; prose is for screen readers"),
            choices={
                BoardStyle.SERVER.value: msg("As the server chooses"),
                BoardStyle.PICTURE.value: msg("Pictures"),
                BoardStyle.TEXT.value: msg("Text"),
                BoardStyle.PROSE.value: msg("Prose, for a screen reader"),
            },
            label=msg("Boards"),
        ),
        FOR_ONESELF,
    )
}
_READERS: dict[str, Callable[[str], Any]] = {
    "turns": Turns,
    "boards": BoardStyle,
    "language": read_language,
}


def changes_of(given: Mapping[str, str | None]) -> dict[str, Any]:
    """Each option that was given, as the field of ``Preferences`` that has its name."""
    return {name: _READERS[name](value) for name, value in given.items() if value}
