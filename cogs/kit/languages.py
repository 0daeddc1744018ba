"""The choice of a language."""

from dataclasses import replace

from bot.text import Text, catalogues, msg, msg_in
from cogs.kit.option import Option

# Translators: a choice of language, which follows Discord's own setting.
AUTOMATIC = msg_in("choice", "automatic")


def language_line(chosen: str | None) -> Text:
    name = catalogues.own_name(catalogues.nearest(chosen)) if chosen else AUTOMATIC
    # Translators: {language} is a language's own name, such as "Deutsch", or "automatic".
    return msg("Language: **{language}**", language=name)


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
