"""Everything stored about one person, across all servers."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Table, and_, delete, or_, select, update

from bot.features.matches.store import of_player, page_after
from bot.features.matches.venue import VenueKind
from bot.features.privacy.traces import HeldRole, Posted, Traces
from bot.features.ratings import store as standings
from bot.games.players import ERASED
from db.schema import matches, metadata, notices, problems, tournament_entrants
from db.session import AnyRow, Session

c = matches.c
_REACHABLE = (VenueKind.SERVER.value, VenueKind.DIRECT.value)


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


def _theirs_alone(user_id: int) -> ColumnElement[bool]:
    """The matches that are part of nobody else's history."""
    return or_(
        *(
            and_(own == user_id, or_(other.is_(None), other == ERASED.id))
            for own, other in ((c.first_id, c.second_id), (c.second_id, c.first_id))
        )
    )


async def traces(session: Session, user_id: int) -> Traces:
    """Ask before erasing, in the same transaction."""
    messages: set[Posted] = set()
    for table, theirs in (
        (matches, and_(_theirs_alone(user_id), c.venue.in_(_REACHABLE))),
        (problems, and_(problems.c.user_id == user_id, problems.c.venue.in_(_REACHABLE))),
        (notices, notices.c.user_id == user_id),
    ):
        where = select(table.c.guild_id, table.c.channel_id, table.c.message_id)
        rows = await session.rows(where.where(theirs, table.c.message_id.is_not(None)))
        messages.update(Posted(*row) for row in rows)
    e = tournament_entrants.c
    held = select(e.guild_id, e.user_id, e.role_id).distinct()
    roles = await session.rows(held.where(e.user_id == user_id, e.role_id.is_not(None)))
    newest_first = sorted(messages, key=lambda posted: -posted.message_id)
    return Traces(tuple(newest_first), tuple(HeldRole(*row) for row in roles))


async def erase(session: Session, user_id: int) -> None:
    """A match that is part of someone else's history stays, without this person's id and name."""
    await session.change(delete(matches).where(_theirs_alone(user_id)))
    for own_id, own_name in ((c.first_id, c.first_name), (c.second_id, c.second_name)):
        anonymous = {own_id: ERASED.id, own_name: ERASED.name}
        await session.change(update(matches).where(own_id == user_id).values(anonymous))
    for table in _personal_tables():
        if "outlasts_erasure" not in table.info:
            await session.change(delete(table).where(table.c.user_id == user_id))
    await standings.remove_player(session, user_id)
