"""The leaderboards. Whoever writes one holds its server's lock."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Table, bindparam, delete, func, insert, select, update

from bot.domain.players import Human
from bot.domain.standings import ENTRIES, Entry, Standing
from bot.domain.standings import Table as Board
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


def _at(table: Table, *more: str) -> list[ColumnElement[bool]]:
    return [table.c[name] == bindparam(f"at_{name}") for name in (*Key._fields, *more)]


s, n = standings.c, score_counts.c
_GET = select(s.user_id, s.name, s.score, s.entry).where(*_at(standings, "user_id"))
_PAGE = (
    select(s.user_id, s.name, s.score, s.entry)
    .where(*_at(standings))
    .order_by(s.score.desc(), s.user_id.desc())
    .offset(bindparam("at_offset"))
    .limit(bindparam("at_limit"))
)
_ADD, _FIRST_WITH_SCORE = insert(standings), insert(score_counts)
_PUT = update(standings).where(*_at(standings, "user_id"))
_SIZE = select(func.coalesce(func.sum(n.players), 0)).where(*_at(score_counts))
_AHEAD = _SIZE.where(n.score > bindparam("at_score"))
_COUNT = (
    update(score_counts)
    .where(*_at(score_counts, "score"))
    .values(players=n.players + bindparam("at_change"))
)


def _entry(board: Board, row: AnyRow) -> Entry:
    entry: Entry = _JSON[board].validate_json(row.entry)
    return entry


async def entry(session: Session, key: Key, user_id: int) -> Entry | None:
    rows = await session.rows(_GET, key.bound(user_id=user_id))
    return _entry(key.board, rows[0]) if rows else None


async def put(session: Session, key: Key, player: Human, old: Entry | None, new: Entry) -> None:
    stored = _JSON[key.board].dump_json(new).decode()
    values = {"name": player.name, "score": new.score, "entry": stored}
    if old is None:
        await session.change(_ADD, key._asdict() | values | {"user_id": player.id})
    else:
        await session.change(_PUT, key.bound(user_id=player.id) | values)
        await _count(session, key, old.score, -1)
    await _count(session, key, new.score, +1)


async def _count(session: Session, key: Key, score: int, change: int) -> None:
    if not (await session.change(_COUNT, key.bound(score=score, change=change))).rowcount:
        await session.change(_FIRST_WITH_SCORE, key._asdict() | {"score": score, "players": 1})


async def size(session: Session, key: Key) -> int:
    return int(await session.value(_SIZE, key.bound()))


async def standing(session: Session, key: Key, user_id: int) -> Standing | None:
    ranked = await _ranked(session, key, await session.rows(_GET, key.bound(user_id=user_id)), 0)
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
    return [
        (Key(r.guild_id, r.game, Board(r.board), r.season), r.name, _entry(Board(r.board), r))
        for r in rows
    ]


async def remove_player(session: Session, user_id: int) -> None:
    for guild_id in sorted({key.guild_id for key, _, _ in await of_player(session, user_id)}):
        await session.lock(guild_id)
    for key, _, listed in await of_player(session, user_id):
        await _count(session, key, listed.score, -1)
    await session.change(delete(standings).where(s.user_id == user_id))
