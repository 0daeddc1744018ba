"""The choice of a language."""

from bot.text import msg, msg_in

# Translators: a choice of language, which follows Discord's own setting.
AUTOMATIC = msg_in("choice", "automatic")
# Translators: {language} is a language's own name, such as "Deutsch", or "automatic".
_CHOSEN = msg("Language: **{language}**")
