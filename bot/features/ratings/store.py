"""The leaderboards. Whoever writes one holds its server's lock."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Table, bindparam, delete, func, select

from bot.features.ratings import history
from bot.features.ratings.standings import ENTRIES, RANKED_FOR, Entry, Rating, Standing
from bot.games.players import Human
from db.schema import bans, score_counts, standings
from db.session import AnyRow, Session


class Key(NamedTuple):
    """One leaderboard."""

    guild_id: int
    game: str
    board: str
    season: int

    def bound(self, **more: int) -> dict[str, Any]:
        return {f"at_{name}": value for name, value in (self._asdict() | more).items()}


Place = tuple[Key, Human]
Values = dict[str, Any]

_LIFT = 1_000_000
"""Added to a ranked rating's stored score, so that one order serves the whole table."""


def _at(table: Table, *more: str) -> list[ColumnElement[bool]]:
    return [table.c[name] == bindparam(f"at_{name}") for name in (*Key._fields, *more)]


def _among(table: Table, *names: str) -> list[ColumnElement[bool]]:
    return [table.c[name].in_(bindparam(name, expanding=True)) for name in names]


def _each(rows: Collection[Values], *names: str) -> dict[str, list[Any]]:
    """The parameters of ``_among``."""
    return {name: sorted({row[name] for row in rows}) for name in names}


s, n = standings.c, score_counts.c
LISTED = ~s.removed & ~s.banned
"""Whatever shows a leaderboard leaves the other rows out."""
_GET = select(standings).where(*_at(standings, "user_id"))
_GET_LISTED = _GET.where(LISTED)
_PAGE = (
    select(s.user_id, s.name, s.score, s.entry, s.ranked_until)
    .where(*_at(standings), LISTED)
    .order_by(s.score.desc(), s.user_id.desc())
    .offset(bindparam("at_offset"))
    .limit(bindparam("at_limit"))
)
_DROP = delete(standings).where(*_at(standings, "user_id"))
_SIZE = select(func.coalesce(func.sum(n.players), 0)).where(*_at(score_counts))
_AHEAD = _SIZE.where(n.score > bindparam("at_score"))
_OF_USERS = select(standings).where(*_among(standings, "user_id"))
_LAPSED = select(standings).where(
    s.guild_id == bindparam("guild"),
    s.season == bindparam("season"),
    s.ranked_until <= bindparam("now"),
)
_ANY_LAPSED = _LAPSED.limit(1)
_BANS = select(bans.c.guild_id, bans.c.user_id).where(*_among(bans, "guild_id", "user_id"))
_COUNTS = select(score_counts).where(*_among(score_counts, *Key._fields, "score"))


def key_for(guild_id: int, game: str, table: str, season: int) -> Key:
    return Key(guild_id, game, str(table), season if ENTRIES[table].seasonal else 0)


def _key(row: Values) -> Key:
    return Key(*(row[name] for name in Key._fields))


@cache
def _json(table: str) -> TypeAdapter[Entry]:
    return TypeAdapter(ENTRIES[table])


def _entry(table: str, row: AnyRow) -> Entry:
    return _json(table).validate_json(row.entry)


def _columns(entry: Entry, ranked_until: datetime | None) -> Values:
    ranked = ranked_until and isinstance(entry, Rating) and not entry.provisional
    return {
        "score": entry.score + (_LIFT if ranked else 0),
        "entry": _json(entry.table).dump_json(entry).decode(),
        "ranked_until": ranked_until if ranked else None,
    }


async def entry(session: Session, key: Key, user_id: int) -> Entry | None:
    rows = await session.rows(_GET, key.bound(user_id=user_id))
    return _entry(key.board, rows[0]) if rows else None


async def _rows(session: Session, places: Collection[Place]) -> dict[Place, AnyRow]:
    users = sorted({player.id for _, player in places})
    rows = await session.rows(_OF_USERS, {"user_id": users}) if users else ()
    stored = {(_key(row._asdict()), Human(row.user_id)): row for row in rows}
    return {place: stored[place] for place in places if place in stored}


async def entries(session: Session, places: Collection[Place]) -> dict[Place, Entry]:
    """Of those places that have one."""
    rows = await _rows(session, places)
    return {place: _entry(row.board, row) for place, row in rows.items()}


async def put(session: Session, new: Mapping[Place, Entry], at: datetime | None = None) -> None:
    """For new results, which also end a removal and bring the players' names up to date. Rated
    ones say ``at`` what time."""
    if not new:
        return
    rows = [
        key._asdict()
        | _columns(entry, at and at + RANKED_FOR)
        | {"user_id": player.id, "name": player.name}
        for (key, player), entry in new.items()
    ]
    banned = set(map(tuple, await session.rows(_BANS, _each(rows, "guild_id", "user_id"))))
    for row in rows:
        row.update(removed=False, banned=(row["guild_id"], row["user_id"]) in banned)
    await _replace(session, (await _rows(session, new)).values(), rows)


async def correct(session: Session, key: Key, new: Mapping[int, Entry | None]) -> None:
    """Changes or deletes the entries that there are, by their players' ids, and puts nobody back
    on the leaderboard."""
    changed, gone, rows = [], [], []
    for row in (await _rows(session, [(key, Human(user)) for user in new])).values():
        if (entry := new[row.user_id]) is None:
            gone.append(row)
        elif (values := _columns(entry, row.ranked_until))["entry"] != row.entry:
            if values["ranked_until"] and _results(entry) != _results(_entry(key.board, row)):
                whose = key.guild_id, row.user_id, key.game, key.season
                (*_, (latest, _)) = await history.ratings(session, *whose, limit=2)
                values["ranked_until"] = latest + RANKED_FOR  # Their latest may be the one gone.
            changed.append(row)
            rows.append(row._asdict() | values)
    await _replace(session, changed, rows)
    await _drop(session, gone)


def _results(entry: Entry) -> int:
    return sum(entry.record) if isinstance(entry, Rating) else 0


async def any_lapsed(session: Session, guild_id: int, season: int, now: datetime) -> bool:
    return bool(await session.rows(_ANY_LAPSED, {"guild": guild_id, "season": season, "now": now}))


async def unrank_lapsed(session: Session, guild_id: int, season: int, now: datetime) -> None:
    rows = await session.rows(_LAPSED, {"guild": guild_id, "season": season, "now": now})
    unranked = [row._asdict() | {"score": row.score - _LIFT, "ranked_until": None} for row in rows]
    await _replace(session, rows, unranked)


async def mark_banned(session: Session, guild_id: int, user_id: int, banned: bool) -> None:
    theirs = select(standings).where(s.user_id == user_id, s.guild_id == guild_id)
    rows = await session.rows(theirs)
    await _replace(session, rows, [row._asdict() | {"banned": banned} for row in rows])


async def mark_removed(session: Session, guild_id: int, user_id: int, seasons: list[int]) -> int:
    """Returns from how many leaderboards."""
    theirs = select(standings).where(s.user_id == user_id, s.guild_id == guild_id)
    rows = await session.rows(theirs.where(s.season.in_(seasons), ~s.removed))
    await _replace(session, rows, [row._asdict() | {"removed": True} for row in rows])
    return len(rows)


async def _drop(session: Session, rows: Sequence[AnyRow]) -> None:
    await session.change_each(_DROP, [_key(r._asdict()).bound(user_id=r.user_id) for r in rows])
    await _replace(session, rows, [])


async def _replace(session: Session, old: Iterable[AnyRow], new: Sequence[Values]) -> None:
    """Stores the new rows, and keeps the counts of their scores, in three statements."""
    await session.put(standings, *new)
    changes = Counter[tuple[Any, ...]]()
    for rows, change in (((row._asdict() for row in old), -1), (new, +1)):
        for row in rows:
            if not (row["removed"] or row["banned"]):
                changes[*_key(row), row["score"]] += change
    names = *Key._fields, "score"
    if counts := {at: dict(zip(names, at, strict=True)) for at, by in changes.items() if by}:
        for *at, players in await session.rows(_COUNTS, _each(counts.values(), *names)):
            changes[*at] += players
        await session.put(score_counts, *(v | {"players": changes[at]} for at, v in counts.items()))


async def size(session: Session, key: Key, lowest: int | None = None) -> int:
    if lowest is not None:
        return int(await session.value(_AHEAD, key.bound(score=lowest - 1)))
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
        earned = key.board != Rating.table or row.ranked_until is not None
        ranked.append(Standing(rank, Human(row.user_id, row.name), _entry(key.board, row), earned))
    return ranked


async def of_player(session: Session, user_id: int) -> list[tuple[Key, str, Entry]]:
    """Every leaderboard that lists a player, with the name and the entry there."""
    rows = await session.rows(select(standings).where(s.user_id == user_id).order_by(s.guild_id))
    return [from_row(row) for row in rows]


def from_row(row: AnyRow) -> tuple[Key, str, Entry]:
    return _key(row._asdict()), row.name, _entry(row.board, row)


async def remove_player(session: Session, user_id: int) -> None:
    for guild_id in sorted({key.guild_id for key, _, _ in await of_player(session, user_id)}):
        await session.lock(guild_id)
    await _drop(session, await session.rows(_OF_USERS, {"user_id": [user_id]}))
