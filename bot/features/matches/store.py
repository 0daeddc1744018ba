"""Loading, finding and saving matches."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, insert, literal, or_, select, update

from bot.features.matches.errors import Outdated
from bot.features.matches.kinds import public_kinds
from bot.features.matches.match import Match, Status
from bot.features.matches.rows import from_row, to_row
from bot.features.matches.venue import Venue
from bot.games.players import Human
from db.schema import matches
from db.session import AnyRow, AnySelect, Session

c = matches.c
UNFINISHED = (Status.PENDING, Status.LIVE)
PUBLIC = c.kind.in_(bindparam("public_kinds", callable_=public_kinds, expanding=True))
PAGE = 500
"""Rows of a long list that are read at once."""

_LOAD = select(matches).where(c.id == bindparam("match_id"))
_LOAD_TO_CHANGE = _LOAD.with_for_update()
_LOAD_ALL_TO_CHANGE = (
    select(matches).where(c.id.in_(bindparam("ids", expanding=True))).with_for_update()
)
_INSERT = insert(matches)
_SAVE = update(matches).where(c.id == bindparam("match_id"), c.version == bindparam("seen"))
_PLACE = update(matches).where(c.id == bindparam("match_id"))

# Both taps of a move read the same row.
_from_row_again = lru_cache(maxsize=1024)(from_row)


async def load(session: Session, match_id: int, to_change: bool = False) -> Match | None:
    rows = await session.rows(_LOAD_TO_CHANGE if to_change else _LOAD, {"match_id": match_id})
    return _from_row_again(rows[0]) if rows else None


async def load_all_to_change(session: Session, match_ids: Sequence[int]) -> list[Match]:
    return await find(session, _LOAD_ALL_TO_CHANGE, ids=list(match_ids))


async def add(session: Session, match: Match) -> int:
    return await session.add(_INSERT, to_row(match))


async def save(session: Session, before: Match, after: Match) -> None:
    """Writes only the columns that differ, which leaves most indexes alone."""
    old = to_row(before)
    changes = {name: value for name, value in to_row(after).items() if value != old[name]}
    key = {"match_id": before.id, "seen": before.version, "version": after.version}
    if (await session.change(_SAVE, changes | key)).rowcount != 1:
        raise Outdated


async def save_all(session: Session, changes: Sequence[tuple[Match, Match]]) -> None:
    """For matches that this transaction has loaded to change."""
    rows = [(to_row(before), to_row(after)) for before, after in changes]
    names = sorted({name for old, new in rows for name in new if new[name] != old[name]})
    each = [
        {name: new[name] for name in names} | {"match_id": before.id}
        for (before, _), (_, new) in zip(changes, rows, strict=True)
    ]
    await session.change_each(_PLACE, each)


async def place(session: Session, match_id: int, channel_id: int, message_id: int | None) -> None:
    where = {"match_id": match_id, "channel_id": channel_id, "message_id": message_id}
    await session.change(_PLACE, where)


async def any_unfinished_in(session: Session, venue: Venue) -> bool:
    there = c.guild_id == venue.guild_id, c.status.in_(UNFINISHED), c.channel_id == venue.channel_id
    return bool(await session.rows(select(c.id).where(*there).limit(1)))


async def remove(session: Session, match_id: int) -> None:
    await session.change(delete(matches).where(c.id == match_id))


def of_player(*statuses: Status, in_guild: bool = True) -> ColumnElement[bool]:
    """Takes the parameters ``user`` and, if ``in_guild``, ``guild``.

    It is spelt out for each seat, so that each half is read from that seat's index.
    """
    shared: list[ColumnElement[bool]] = [c.status.in_([literal(s) for s in statuses or Status])]
    if in_guild:
        shared.append(c.guild_id == bindparam("guild"))
    first, second = (
        select(c.id).where(seat == bindparam("user"), *shared) for seat in (c.first_id, c.second_id)
    )
    return c.id.in_(first.union_all(second))


_NEWEST_FIRST = select(matches).order_by(c.id.desc())
_UNFINISHED_HERE = _NEWEST_FIRST.where(of_player(*UNFINISHED))
_UNFINISHED_ANYWHERE = _NEWEST_FIRST.where(of_player(*UNFINISHED, in_guild=False))
_IN_GUILD = _NEWEST_FIRST.where(
    c.guild_id == bindparam("guild"), c.status.in_(UNFINISHED), PUBLIC
).limit(bindparam("limit"))
_BETWEEN = select(matches).where(
    of_player(),
    or_(c.first_id == bindparam("other"), c.second_id == bindparam("other")),
    c.created_at >= bindparam("since"),
)
_BEGUN_SINCE = select(matches).where(of_player(), c.created_at >= bindparam("since"))


async def find(session: Session, query: AnySelect, **parameters: Any) -> list[Match]:
    return [from_row(row) for row in await session.rows(query, parameters)]


async def page_after(
    session: Session, last: AnyRow | None, *conditions: ColumnElement[bool], **parameters: Any
) -> Sequence[AnyRow]:
    """The next rows by id, for ``from_row`` to read off the event loop."""
    query = select(matches).where(c.id > (last.id if last else 0), *conditions)
    return await session.rows(query.order_by(c.id).limit(PAGE), parameters)


async def unfinished(session: Session, user_id: int, guild_id: int | None = None) -> list[Match]:
    """A player's challenges, matches and puzzles, in one server or in all, newest first."""
    if guild_id is None:
        return await find(session, _UNFINISHED_ANYWHERE, user=user_id)
    return await find(session, _UNFINISHED_HERE, user=user_id, guild=guild_id)


async def unfinished_in_guild(session: Session, guild_id: int, limit: int) -> list[Match]:
    return await find(session, _IN_GUILD, guild=guild_id, limit=limit)


async def between(
    session: Session, guild_id: int, people: Sequence[Human], since: datetime
) -> list[Match]:
    """The challenges and matches that two people began since a moment."""
    one, other = (person.id for person in people)
    return await find(session, _BETWEEN, user=one, other=other, guild=guild_id, since=since)


async def begun_since(
    session: Session, guild_id: int, user_id: int, since: datetime
) -> list[Match]:
    return await find(session, _BEGUN_SINCE, user=user_id, guild=guild_id, since=since)
