"""The option that chooses a language."""

from bot.text import msg

FOR_ONESELF = msg("The language of the answers that only you see")
FOR_A_SERVER = msg("The language of the messages that everyone sees")
