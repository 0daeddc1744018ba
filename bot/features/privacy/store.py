"""Everything stored about one person, across all servers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, and_, delete, or_, select, update

from bot.features.matches.store import of_player, page_after
from bot.features.matches.venue import VenueKind
from bot.games.players import ERASED
from db.schema import matches, metadata
from db.session import AnyRow, Session

c = matches.c
_REACHABLE = (VenueKind.SERVER.value, VenueKind.DIRECT.value)


class Posted(NamedTuple):
    guild_id: int
    channel_id: int
    message_id: int


async def match_page(user_id: int, last: AnyRow | None, session: Session) -> Sequence[AnyRow]:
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


def _theirs_alone(user_id: int) -> ColumnElement[bool]:
    """The matches that are part of nobody else's history."""
    return or_(
        *(
            and_(own == user_id, or_(other.is_(None), other == ERASED.id))
            for own, other in ((c.first_id, c.second_id), (c.second_id, c.first_id))
        )
    )


async def posted(session: Session, user_id: int) -> list[Posted]:
    """The messages that go with the rows which ``erase`` deletes, where the bot can reach them."""
    theirs = {t: t.c.user_id == user_id for t in _personal_tables() if "message_id" in t.c}
    messages: list[Posted] = []
    for table, own in (theirs | {matches: _theirs_alone(user_id)}).items():
        query = select(*(table.c[name] for name in Posted._fields))
        query = query.where(own, table.c.message_id.is_not(None))
        if "venue" in table.c:
            query = query.where(table.c.venue.in_(_REACHABLE))
        messages += (Posted(*row) for row in await session.rows(query))
    return messages


async def erase(session: Session, user_id: int) -> None:
    """A match that is part of someone else's history stays, without this person's id and name."""
    await session.change(delete(matches).where(_theirs_alone(user_id)))
    for own_id, own_name in ((c.first_id, c.first_name), (c.second_id, c.second_name)):
        anonymous = {own_id: ERASED.id, own_name: ERASED.name}
        await session.change(update(matches).where(own_id == user_id).values(anonymous))
    for table in _personal_tables():
        if "outlasts_erasure" not in table.info:
            await session.change(delete(table).where(table.c.user_id == user_id))
