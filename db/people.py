"""Everything stored about one person, across all servers."""

from sqlalchemy import delete, or_, select, update

from bot.domain.match import Match
from bot.domain.players import ERASED
from db import standings
from db.matches import find, of_player
from db.schema import matches
from db.session import Session

c = matches.c


async def all_matches(session: Session, user_id: int) -> list[Match]:
    query = select(matches).where(of_player(in_guild=False)).order_by(c.id)
    return await find(session, query, user=user_id)


async def erase(session: Session, user_id: int) -> None:
    """A match that is part of someone else's history stays, without this person's id and name."""
    for own_id, own_name, other_id in (
        (c.first_id, c.first_name, c.second_id),
        (c.second_id, c.second_name, c.first_id),
    ):
        nobody_else = or_(other_id.is_(None), other_id == ERASED.id)
        await session.change(delete(matches).where(own_id == user_id, nobody_else))
        anonymous = {own_id: ERASED.id, own_name: ERASED.name}
        await session.change(update(matches).where(own_id == user_id).values(anonymous))
    await standings.remove_player(session, user_id)
