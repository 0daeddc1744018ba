"""Everything stored about one person, across all servers."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Table, delete, or_, select, update

from bot.domain.players import ERASED
from db import standings
from db.matches import of_player, page_after
from db.schema import matches, metadata
from db.session import AnyRow, Session

c = matches.c


async def match_page(user_id: int, session: Session, last: AnyRow | None) -> Sequence[AnyRow]:
    return await page_after(session, last, of_player(in_guild=False), user=user_id)


def _personal_tables() -> list[Table]:
    return [table for table in metadata.tables.values() if "personal" in table.info]


async def personal_rows(session: Session, user_id: int) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for table in _personal_tables():
        columns = [column for column in table.c if column.name != "user_id"]
        rows = await session.rows(select(*columns).where(table.c.user_id == user_id))
        found[table.info["personal"]] = [row._asdict() for row in rows]
    return found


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
    for table in _personal_tables():
        if "outlasts_erasure" not in table.info:
            await session.change(delete(table).where(table.c.user_id == user_id))
    await standings.remove_player(session, user_id)
