"""Messages that are to be deleted, as rows of the outbox."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from bot.outbox import Row

DELETION = "deletion"
"""Its detail is a channel's id and then its messages' ids, newest first."""


class Posted(NamedTuple):
    guild_id: int
    channel_id: int
    message_id: int


def deletions(messages: Iterable[Posted], now: datetime) -> list[Row]:
    """One row for each channel, so that one refusal ends all that would be refused there. They
    take no turn from the channel's boards."""
    channels = defaultdict[tuple[int, int], list[int]](list)
    for guild_id, channel_id, message_id in sorted(set(messages), reverse=True):
        channels[guild_id, channel_id].append(message_id)
    return [
        Row(DELETION, str(ids[0]), guild_id, 0, now, " ".join(map(str, (channel_id, *ids))))
        for (guild_id, channel_id), ids in channels.items()
    ]
