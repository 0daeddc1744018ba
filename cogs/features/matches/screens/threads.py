"""A match's thread, and what a manager is told if it cannot be opened."""

from collections.abc import Sequence

from bot.features.matches.match import Match
from bot.text import Text, all_of, msg
from cogs.features.matches.screens.challenge import PERMISSIONS
from cogs.kit.markup import dotted, versus

NO_THREADS_HERE = msg("I cannot open threads in this channel, so its matches stay in it.")


def thread_name(match: Match) -> Text:
    return dotted(versus(match), match.rules.title)


def lacking_for_threads(permissions: Sequence[str]) -> Text:
    return msg(
        "I lack {permissions} in this channel, so its matches stay in it until you grant that.",
        permissions=all_of(PERMISSIONS[name] for name in permissions),
    )
