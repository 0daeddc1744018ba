"""The leaderboards. Whoever writes one holds its server's lock."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Table, bindparam, delete, func, insert, select, update

from bot.features.people import block_store as bars
from bot.features.ratings.standings import ENTRIES, Entry, Standing
from bot.features.ratings.standings import Table as Board
from bot.games.players import Human
from db.schema import score_counts, standings
from db.session import AnyRow, Session

_JSON: dict[Board, TypeAdapter[Any]] = {board: TypeAdapter(kind) for board, kind in ENTRIES.items()}


class Key(NamedTuple):
    """One leaderboard."""

    guild_id: int
    game: str
    board: Board
    season: int

    def bound(self, **more: int) -> dict[str, Any]:
        return {f"at_{name}": value for name, value in (self._asdict() | more).items()}


def at(table: Table, *more: str) -> list[ColumnElement[bool]]:
    return [table.c[name] == bindparam(f"at_{name}") for name in (*Key._fields, *more)]


s, n = standings.c, score_counts.c
LISTED = ~s.removed & ~s.banned
"""Whatever shows a leaderboard leaves the other rows out."""
_GET = select(standings).where(*at(standings, "user_id"))
_GET_LISTED = _GET.where(LISTED)
_PAGE = (
    select(s.user_id, s.name, s.score, s.entry)
    .where(*at(standings), LISTED)
    .order_by(s.score.desc(), s.user_id.desc())
    .offset(bindparam("at_offset"))
    .limit(bindparam("at_limit"))
)
_ADD, _FIRST_WITH_SCORE = insert(standings), insert(score_counts)
PUT = update(standings).where(*at(standings, "user_id"))
_DROP = delete(standings).where(*at(standings, "user_id"))
_SIZE = select(func.coalesce(func.sum(n.players), 0)).where(*at(score_counts))
_AHEAD = _SIZE.where(n.score > bindparam("at_score"))
COUNT = (
    update(score_counts)
    .where(*at(score_counts, "score"))
    .values(players=n.players + bindparam("at_change"))
)


def _entry(board: Board, row: AnyRow) -> Entry:
    entry: Entry = _JSON[board].validate_json(row.entry)
    return entry


async def entry(session: Session, key: Key, user_id: int) -> Entry | None:
    rows = await session.rows(_GET, key.bound(user_id=user_id))
    return _entry(key.board, rows[0]) if rows else None


def _key(row: AnyRow) -> Key:
    return Key(row.guild_id, row.game, Board(row.board), row.season)


def columns(key: Key, entry: Entry) -> dict[str, Any]:
    return {"score": entry.score, "entry": _JSON[key.board].dump_json(entry).decode()}


async def put(session: Session, key: Key, player: Human, old: Entry | None, new: Entry) -> None:
    """For a new result."""
    values = columns(key, new) | {"name": player.name, "removed": False}
    if old is not None:
        (row,) = await session.rows(_GET, key.bound(user_id=player.id))
        await _update(session, row, values)
        return
    banned = await bars.is_banned(session, key.guild_id, player.id)
    await session.change(_ADD, key._asdict() | values | {"user_id": player.id, "banned": banned})
    if not banned:
        await _count(session, key, new.score, +1)


async def correct(session: Session, key: Key, user_id: int, new: Entry | None) -> None:
    """Changes or deletes an entry, if there is one, and puts nobody back on the leaderboard."""
    for row in await session.rows(_GET, key.bound(user_id=user_id)):
        await _correct(session, row, new)


async def correct_all(session: Session, key: Key, new: Mapping[int, Entry | None]) -> None:
    """``correct`` for many players, by their ids. An entry that is right costs no statement."""
    own = (standings.c[name] == value for name, value in key._asdict().items())
    for row in await session.rows(select(standings).where(*own)):
        if row.user_id in new:
            await _correct(session, row, new[row.user_id])


async def _correct(session: Session, row: AnyRow, new: Entry | None) -> None:
    if new is None:
        await _update(session, row, {"removed": True})
        await session.change(_DROP, _key(row).bound(user_id=row.user_id))
    elif (values := columns(_key(row), new))["entry"] != row.entry:
        await _update(session, row, values)


async def mark_banned(session: Session, guild_id: int, user_id: int, banned: bool) -> None:
    theirs = select(standings).where(s.user_id == user_id, s.guild_id == guild_id)
    for row in await session.rows(theirs):
        await _update(session, row, {"banned": banned})


async def mark_removed(session: Session, guild_id: int, user_id: int, seasons: list[int]) -> int:
    """Returns from how many leaderboards."""
    theirs = select(standings).where(s.user_id == user_id, s.guild_id == guild_id)
    rows = await session.rows(theirs.where(s.season.in_(seasons), ~s.removed))
    for row in rows:
        await _update(session, row, {"removed": True})
    return len(rows)


async def _update(session: Session, row: AnyRow, values: dict[str, Any]) -> None:
    key, before = _key(row), row._asdict()
    await session.change(PUT, key.bound(user_id=row.user_id) | values)
    for state, change in ((before, -1), (before | values, +1)):
        if not (state["removed"] or state["banned"]):
            await _count(session, key, state["score"], change)


async def _count(session: Session, key: Key, score: int, change: int) -> None:
    if not (await session.change(COUNT, key.bound(score=score, change=change))).rowcount:
        await session.change(_FIRST_WITH_SCORE, key._asdict() | {"score": score, "players": 1})


async def size(session: Session, key: Key) -> int:
    return int(await session.value(_SIZE, key.bound()))


async def standing(session: Session, key: Key, user_id: int) -> Standing | None:
    rows = await session.rows(_GET_LISTED, key.bound(user_id=user_id))
    ranked = await _ranked(session, key, rows, 0)
    return ranked[0] if ranked else None


async def page(session: Session, key: Key, offset: int, limit: int) -> list[Standing]:
    rows = await session.rows(_PAGE, key.bound(offset=offset, limit=limit))
    return await _ranked(session, key, rows, offset)


async def _ranked(
    session: Session, key: Key, rows: Sequence[AnyRow], offset: int
) -> list[Standing]:
    ranked = []
    ranks: dict[int, int] = {}
    if rows:  # Its equals may begin on an earlier page.
        ranks[rows[0].score] = 1 + int(await session.value(_AHEAD, key.bound(score=rows[0].score)))
    for place, row in enumerate(rows, offset + 1):
        rank = ranks.setdefault(row.score, place)
        ranked.append(Standing(rank, Human(row.user_id, row.name), _entry(key.board, row)))
    return ranked


async def of_player(session: Session, user_id: int) -> list[tuple[Key, str, Entry]]:
    """Every leaderboard that lists a player, with the name and the entry there."""
    rows = await session.rows(select(standings).where(s.user_id == user_id).order_by(s.guild_id))
    return [from_row(row) for row in rows]


def from_row(row: AnyRow) -> tuple[Key, str, Entry]:
    return _key(row), row.name, _entry(Board(row.board), row)


async def remove_player(session: Session, user_id: int) -> None:
    for guild_id in sorted({key.guild_id for key, _, _ in await of_player(session, user_id)}):
        await session.lock(guild_id)
    for row in await session.rows(select(standings).where(s.user_id == user_id, LISTED)):
        await _count(session, _key(row), row.score, -1)
    await session.change(delete(standings).where(s.user_id == user_id))
