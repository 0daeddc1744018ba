"""A player's finished matches, and figures drawn from them."""

from datetime import datetime

from sqlalchemy import BigInteger, bindparam, case, func, or_, select

from bot.features.matches.match import Match, Status
from bot.features.matches.rows import PERSON, WINNERS
from bot.features.matches.store import PUBLIC, find, of_player
from bot.features.matches.venue import Venue
from bot.features.ratings.standings import Record
from bot.games.players import Human
from bot.games.rules import Seat
from db.schema import matches
from db.session import Session

c = matches.c
_FINISHED = of_player(Status.FINISHED), c.game == bindparam("game"), PUBLIC
_CHANNEL = bindparam("channel", type_=BigInteger)
_IN_CONVERSATION = c.channel_id == func.coalesce(_CHANNEL, c.channel_id)
_NEWEST_FIRST = c.changed_at.desc(), c.id.desc()
_MOVED_FIRST = c.first_id == bindparam("user")

_RECENT = (
    select(matches)
    .where(*_FINISHED, or_(c.other_leg_id.is_(None), c.leg == 2))  # A series is its last leg.
    .where(_IN_CONVERSATION)
    .order_by(*_NEWEST_FIRST)
    .offset(bindparam("offset"))
    .limit(bindparam("limit"))
)
_RATINGS = (
    select(
        c.created_at,
        c.changed_at,
        case((_MOVED_FIRST, c.first_before), else_=c.second_before).label("before"),
        case((_MOVED_FIRST, c.first_after), else_=c.second_after).label("after"),
    )
    .where(*_FINISHED, c.season == bindparam("season"), c.first_after.is_not(None))
    .order_by(*_NEWEST_FIRST)
    .limit(bindparam("limit"))
)
_PAIRING = c.first_id, c.first_name, c.second_id, c.second_name, c.result, c.leg
_RECORDS = (
    select(*_PAIRING, func.count())
    .where(*_FINISHED, c.result.is_not(None), _IN_CONVERSATION)
    .where(c.first_kind == PERSON, c.second_kind == PERSON)
    .group_by(*_PAIRING)
    .order_by(func.max(c.id).desc())  # An opponent is then known by their newest name.
)


async def recent(
    session: Session, venue: Venue, user_id: int, game: str, offset: int, limit: int
) -> list[Match]:
    return await find(
        session, _RECENT, **_seen_from(venue, user_id, game), offset=offset, limit=limit
    )


async def ratings(
    session: Session, guild_id: int, user_id: int, game: str, season: int, limit: int
) -> list[tuple[datetime, int]]:
    """The rating after each of the latest rated matches, oldest first, and the one before them."""
    whose = {"guild": guild_id, "user": user_id, "game": game}
    rows = await session.rows(_RATINGS, whose | {"season": season, "limit": limit - 1})
    points = [(row.changed_at, row.after) for row in reversed(rows)]
    return [(rows[-1].created_at, rows[-1].before), *points] if rows else []


async def records(
    session: Session, venue: Venue, user_id: int, game: str
) -> tuple[dict[Seat, Record], dict[Human, Record]]:
    """Results against people, by the seat played and by opponent."""
    rows = await session.rows(_RECORDS, _seen_from(venue, user_id, game))
    by_seat = dict.fromkeys(Seat, Record())
    by_opponent: dict[Human, Record] = {}
    for first_id, first_name, second_id, second_name, result, leg, times in rows:
        seat = Seat.FIRST if first_id == user_id else Seat.SECOND
        opponent = Human(first_id, first_name) if seat else Human(second_id, second_name)
        winner = WINNERS[result]
        if not leg:  # Over two legs each has had both seats.
            by_seat[seat] = by_seat[seat].after(seat, winner, times)
        by_opponent[opponent] = by_opponent.get(opponent, Record()).after(seat, winner, times)
    return by_seat, by_opponent


def _seen_from(venue: Venue, user_id: int, game: str) -> dict[str, int | str | None]:
    return {"guild": venue.guild_id, "channel": venue.conversation, "user": user_id, "game": game}
