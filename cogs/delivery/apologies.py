"""What is said when a request broke off. Only one that is about a match is sent to its board."""

from bot.text import Text, msg
from db.failure import StorageFailed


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
