"""The option that chooses a language."""

from dataclasses import replace

from bot.text import catalogues, msg
from cogs.kit.languages import AUTOMATIC
from cogs.kit.option import Option

_CODES = {catalogues.own_name(code): code for code in catalogues.codes()}

FOR_ONESELF = Option(
    "language",
    str,
    msg("The language of the answers that only you see"),
    choices={"automatic": AUTOMATIC} | {name: name for name in _CODES},
    label=msg("Language"),
)
FOR_A_SERVER = replace(
    FOR_ONESELF, description=msg("The language of the messages that everyone sees")
)


def read_language(choice: str) -> str | None:
    """``None`` follows Discord."""
    return _CODES.get(choice)
