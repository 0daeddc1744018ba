"""Many players' ratings, read and written in a few statements. Hold their servers' locks."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from sqlalchemy import BindParameter, bindparam, insert, select

from bot.features.ratings.standings import Rating, Table
from bot.features.ratings.store import COUNT, PUT, Key, columns, from_row
from bot.games.players import Human
from db.schema import bans, score_counts, standings
from db.session import Session

s, n = standings.c, score_counts.c
_GUILDS: BindParameter[int] = bindparam("guilds", expanding=True)
_USERS: BindParameter[int] = bindparam("users", expanding=True)
_STORED = select(standings).where(s.user_id.in_(_USERS), s.board == Table.RATINGS)
_BANNED = select(bans).where(bans.c.guild_id.in_(_GUILDS), bans.c.user_id.in_(_USERS))
_COUNTED = select(n.guild_id, n.game, n.board, n.season, n.score).where(
    n.guild_id.in_(_GUILDS),
    n.board == Table.RATINGS,
    n.score.in_(bindparam("scores", expanding=True)),
)
_ADD, _FIRST_WITH_SCORE = insert(standings), insert(score_counts)


class RatingsBatch:
    """``put`` and then ``save`` leave the tables as ``standings.put`` would."""

    def __init__(self) -> None:
        self._rows: dict[tuple[Key, int], Any] = {}
        self._ratings: dict[tuple[Key, int], Rating] = {}
        self._names: dict[tuple[Key, int], str] = {}

    async def load(self, session: Session, wanted: Collection[tuple[Key, int]]) -> None:
        """``wanted`` pairs a leaderboard with a player's id."""
        for row in await session.rows(_STORED, {"users": sorted({user for _, user in wanted})}):
            place = Key(row.guild_id, row.game, Table.RATINGS, row.season), row.user_id
            if place in wanted:
                rating = from_row(row)[2]
                assert isinstance(rating, Rating)
                self._rows[place], self._ratings[place] = row, rating

    def get(self, key: Key, player: Human) -> Rating | None:
        return self._ratings.get((key, player.id))

    def put(self, key: Key, player: Human, rating: Rating) -> None:
        self._ratings[key, player.id], self._names[key, player.id] = rating, player.name

    async def save(self, session: Session) -> None:
        guilds = sorted({key.guild_id for key, _ in self._names})
        users = sorted({user for _, user in self._names})
        barred = await session.rows(_BANNED, {"guilds": guilds, "users": users})
        banned = {(row.guild_id, row.user_id) for row in barred}
        added, changed, counts = [], [], Counter[tuple[Key, int]]()
        for (key, user), name in self._names.items():
            rating, row = self._ratings[key, user], self._rows.get((key, user))
            values = columns(key, rating) | {"name": name, "removed": False}
            hidden = row.banned if row else (key.guild_id, user) in banned
            if row:
                changed.append(key.bound(user_id=user) | values)
                counts[key, row.score] -= not (row.removed or hidden)
            else:
                added.append(key._asdict() | values | {"user_id": user, "banned": hidden})
            counts[key, rating.score] += not hidden
        await session.change_each(_ADD, added)
        await session.change_each(PUT, changed)
        await _count(session, guilds, counts)


async def _count(session: Session, guilds: list[int], changes: Counter[tuple[Key, int]]) -> None:
    scores = sorted({score for _, score in changes})
    known = set(map(tuple, await session.rows(_COUNTED, {"guilds": guilds, "scores": scores})))
    added, changed = [], []
    for (key, score), change in changes.items():
        if change and (*key, score) in known:
            changed.append(key.bound(score=score, change=change))
        elif change:
            added.append(key._asdict() | {"score": score, "players": change})
    await session.change_each(_FIRST_WITH_SCORE, added)
    await session.change_each(COUNT, changed)
