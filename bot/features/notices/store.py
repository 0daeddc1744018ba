"""Where the latest notice to each player of a series is."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from bot.features.matches.match import Match
from bot.features.matches.venue import Venue
from db.schema import notices
from db.session import Session

c = notices.c

_OWN = c.series_id == bindparam("series"), c.user_id == bindparam("user")
_LOAD = select(notices).where(*_OWN)
_REMOVE = delete(notices).where(*_OWN)


class Sent(NamedTuple):
    venue: Venue
    message_id: int
    at: datetime


async def load(session: Session, match: Match, user_id: int) -> Sent | None:
    for row in await session.rows(_LOAD, {"series": match.series_id, "user": user_id}):
        here = Venue.server(row.guild_id, row.channel_id)
        return Sent(
            Venue.direct(row.channel_id) if row.direct else here, row.message_id, row.sent_at
        )
    return None


async def remove(session: Session, match: Match, user_id: int) -> None:
    await session.change(_REMOVE, {"series": match.series_id, "user": user_id})


async def put(session: Session, match: Match, user_id: int, sent: Sent) -> None:
    row = {
        "series_id": match.series_id,
        "user_id": user_id,
        "guild_id": match.guild_id,
        "direct": not sent.venue.in_server,
        "channel_id": sent.venue.channel_id,
        "message_id": sent.message_id,
        "sent_at": sent.at,
    }
    await session.put(notices, row)
