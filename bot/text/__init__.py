"""Words as values. Any layer may build a message; only the edge words it, in a ``Language``."""

from bot.text.language import ENGLISH, Language
from bot.text.message import (
    Joined,
    Listing,
    Message,
    Text,
    all_of,
    lines,
    msg,
    msg_in,
    one_of,
    plural,
    sentences,
)

__all__ = [
    "ENGLISH",
    "Joined",
    "Language",
    "Listing",
    "Message",
    "Text",
    "all_of",
    "lines",
    "msg",
    "msg_in",
    "one_of",
    "plural",
    "sentences",
]
