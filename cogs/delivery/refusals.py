"""What a player is told when a request is refused or breaks off.

A refusal has its own words. Those about a person or a match get Discord's names and links here.
Only an apology about a match sends its reader to the board.
"""

from functools import singledispatch

from bot.features.matches.errors import NotYourTurn, TooManyMatches
from bot.games.errors import Refusal
from bot.games.players import Human
from bot.text import Text, msg, plural
from cogs.kit.markup import bold
from db.failure import StorageFailed

UNDELIVERED = msg("Discord did not take my answer; try again, or in another channel.")
BUG = msg("Something went wrong on my side, and your matches are safe; please try again.")
UNREADABLE_COMMAND = msg("I could not read that command; restart Discord and try it again.")


class CannotPostThere(Refusal):
    template = msg(
        "I cannot post in that channel; add me to the server as a member, and let me view it, "
        "send messages and embed links there."
    )


class NotEveryone(Refusal):
    template = msg("I never ping everyone; name a role that people choose to have.")


class Restarting(Refusal):
    template = msg("I am restarting, so nothing changed; try again in a few seconds.")


@singledispatch
def explain(refusal: Refusal, caller: Human) -> Text:
    """A feature words one of its own with ``@explain.register``."""
    match refusal:
        case NotYourTurn(Human() as mover):
            return msg("This is not your turn; wait for {mover} to move.", mover=bold(mover))
        case TooManyMatches(player, limit) if player != caller:
            return plural(
                "{player} has {count} match under way here, which is the limit; it must be "
                "finished or resigned first.",
                "{player} has {count} matches under way here, which is the limit; one must be "
                "finished or resigned first.",
                limit,
                player=bold(player),
            )
    return refusal.words


def saved_but_not_shown(match_id: int | None) -> Text:
    if match_id:
        return msg(
            "That counted and is saved, but I could not show it; the `board` command brings the "
            "match back, in any channel."
        )
    return msg("That counted and is saved, but I could not show it; you need not do it again.")


def cut_short(match_id: int | None) -> Text:
    if match_id:
        return msg(
            "I had to restart before I was done; in a moment, the `board` command will show how "
            "your match stands."
        )
    return msg("I had to restart before I was done; in a moment, check whether that counted.")


def storage_failed(failure: StorageFailed, match_id: int | None) -> Text:
    if not failure.uncertain:
        return msg(
            "My database is not available, so that did not count and nothing changed; try again "
            "in a moment."
        )
    if match_id:
        return msg(
            "I lost my database while saving, so that may or may not have counted; the `board` "
            "command shows how the match stands."
        )
    return msg(
        "I lost my database while saving, so that may or may not have counted; check before you "
        "try again."
    )
