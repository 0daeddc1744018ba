"""The choice of a language."""

from bot.text import Text, catalogues, msg, msg_in

# Translators: a choice of language, which follows Discord's own setting.
AUTOMATIC = msg_in("choice", "automatic")


def language_line(chosen: str | None) -> Text:
    name = catalogues.own_name(catalogues.nearest(chosen)) if chosen else AUTOMATIC
    # Translators: {language} is a language's own name, such as "Deutsch", or "automatic".
    return msg("Language: **{language}**", language=name)
