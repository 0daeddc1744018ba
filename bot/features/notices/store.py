"""Where the one standing notice of each player in a series is."""

from sqlalchemy import bindparam, delete, insert, select

from bot.features.matches.match import Match
from bot.features.matches.presence import Standing
from bot.features.matches.venue import Venue
from db.schema import notices
from db.session import Session

c = notices.c
_OWN = c.series_id == bindparam("series"), c.user_id == bindparam("user")
_LOAD = select(notices).where(*_OWN)
_REMOVE = delete(notices).where(*_OWN)
_INSERT = insert(notices)


async def take(session: Session, match: Match, user_id: int) -> Standing | None:
    """Returns it, and forgets it."""
    key = {"series": match.series_id, "user": user_id}
    rows = await session.rows(_LOAD, key)
    if not rows:
        return None
    await session.change(_REMOVE, key)
    (row,) = rows
    if row.direct:
        return Standing(Venue.direct(row.channel_id), row.message_id)
    return Standing(Venue.server(row.guild_id, row.channel_id), row.message_id)


async def put(session: Session, match: Match, user_id: int, standing: Standing) -> None:
    await session.change(_REMOVE, {"series": match.series_id, "user": user_id})
    row = {
        "series_id": match.series_id,
        "user_id": user_id,
        "guild_id": match.guild_id,
        "direct": not standing.venue.in_server,
        "channel_id": standing.venue.channel_id,
        "message_id": standing.message_id,
    }
    await session.change(_INSERT, row)
