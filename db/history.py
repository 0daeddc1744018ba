"""A player's finished matches, and figures drawn from them."""

from datetime import datetime

from sqlalchemy import ColumnElement, and_, case, func, select

from bot.domain.match import Kind, Match, Status
from bot.domain.outcome import Reason
from bot.domain.players import ERASED, Human
from bot.domain.standings import Record
from bot.games.rules import Seat
from db.matches import find, of_player
from db.schema import matches
from db.session import Session

c = matches.c
_DECIDED = c.reason.in_([reason for reason in Reason if reason.decides])


def _finished(guild_id: int, user_id: int, game: str) -> ColumnElement[bool]:
    mine = of_player(user_id, Status.FINISHED, guild_id=guild_id)
    return and_(mine, c.game == game, c.kind != Kind.PUZZLE)


async def recent(
    session: Session, guild_id: int, user_id: int, game: str, offset: int, limit: int
) -> list[Match]:
    query = select(matches).where(_finished(guild_id, user_id, game))
    newest_first = query.order_by(c.changed_at.desc(), c.id.desc())
    return await find(session, newest_first.offset(offset).limit(limit))


async def ratings(
    session: Session, guild_id: int, user_id: int, game: str, season: int, limit: int
) -> list[tuple[datetime, int]]:
    """The rating after each of the latest rated matches, oldest first, and the one before them."""
    first = c.first_id == user_id
    before = case((first, c.first_before), else_=c.second_before)
    after = case((first, c.first_after), else_=c.second_after)
    rows = await session.rows(
        select(c.changed_at, after, c.created_at, before)
        .where(_finished(guild_id, user_id, game), c.season == season, c.first_after.is_not(None))
        .order_by(c.changed_at.desc(), c.id.desc())
        .limit(limit - 1)
    )
    points = [(row[0], row[1]) for row in reversed(rows)]
    return [(rows[-1][2], rows[-1][3]), *points] if rows else []


async def records(
    session: Session, guild_id: int, user_id: int, game: str
) -> tuple[dict[Seat, Record], dict[Human, Record]]:
    """Results against people, by the seat played and by opponent."""
    rows = await session.rows(
        select(c.first_id, c.first_name, c.second_id, c.second_name, c.winner, func.count())
        .where(_finished(guild_id, user_id, game), _DECIDED)
        .where(c.first_id.is_not(None), c.second_id.is_not(None))
        .group_by(c.first_id, c.first_name, c.second_id, c.second_name, c.winner)
        .order_by(func.max(c.id).desc())  # An opponent is then known by their newest name.
    )
    by_seat = dict.fromkeys(Seat, Record())
    by_opponent: dict[Human, Record] = {}
    for first_id, first_name, second_id, second_name, won, times in rows:
        seat = Seat.FIRST if first_id == user_id else Seat.SECOND
        opponent = Human(first_id, first_name) if seat else Human(second_id, second_name)
        winner = None if won is None else Seat(won)
        by_seat[seat] = by_seat[seat].after(seat, winner, times)
        if opponent != ERASED:
            by_opponent[opponent] = by_opponent.get(opponent, Record()).after(seat, winner, times)
    return by_seat, by_opponent
