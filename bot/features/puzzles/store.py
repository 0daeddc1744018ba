"""The daily post: which servers are owed one, and the results that it reports."""

from collections.abc import Collection
from datetime import date, datetime

from sqlalchemy import bindparam, func, select, update

from bot.features.matches.match import Match
from bot.features.matches.store import find
from bot.features.ratings.standings import Streak
from bot.features.ratings.store import LISTED, Key, from_row
from bot.games.players import Human
from db.schema import guilds, matches, standings
from db.session import Session
from db.shards import Shard, on_shard

g, m, s = guilds.c, matches.c, standings.c
_OF_DAY = m.guild_id == bindparam("guild"), m.puzzle_day == bindparam("day")
_OF_GAME = *_OF_DAY, m.game == bindparam("game")
_ANY_ATTEMPT = select(m.id).where(*_OF_DAY).limit(1)
_LAST_ATTEMPT = select(matches).where(*_OF_GAME).order_by(m.id.desc()).limit(1)
_SOLVERS = select(func.count()).where(*_OF_GAME, m.winner == m.host)


async def owed(
    session: Session, shard: Shard, now: datetime, limit: int, but: Collection[int] = ()
) -> list[int]:
    """The servers whose post may be due. ``but`` holds those to leave out."""
    due = g.puzzles_due <= now, g.left_at.is_(None), on_shard(guilds, shard)
    query = select(g.guild_id).where(*due)
    if but:
        query = query.where(g.guild_id.not_in(sorted(but)))
    return [row.guild_id for row in await session.rows(query.limit(limit))]


async def last_posted(session: Session, guild_id: int) -> date:
    posted = await session.value(select(g.puzzles_posted).where(g.guild_id == guild_id))
    return posted or date.min


async def schedule(session: Session, guild_id: int, posted: date, due: datetime) -> None:
    row = update(guilds).where(g.guild_id == guild_id)
    await session.change(row.values(puzzles_posted=posted, puzzles_due=due))


async def has_begun(session: Session, guild_id: int, day: date) -> bool:
    """Whether anyone in the server has seen that day's puzzles."""
    if await last_posted(session, guild_id) >= day:
        return True
    return bool(await session.rows(_ANY_ATTEMPT, {"guild": guild_id, "day": day}))


async def last_attempt(session: Session, guild_id: int, game: str, day: date) -> Match | None:
    found = await find(session, _LAST_ATTEMPT, guild=guild_id, game=game, day=day)
    return found[0] if found else None


async def solvers(session: Session, guild_id: int, game: str, day: date) -> int:
    return int(await session.value(_SOLVERS, {"guild": guild_id, "game": game, "day": day}))


async def streaks_since(session: Session, key: Key, day: date) -> list[tuple[Human, Streak]]:
    """Of those who began a daily puzzle of that day or a later one."""
    recent = select(func.coalesce(m.first_id, m.second_id)).where(
        m.guild_id == key.guild_id, m.puzzle_day >= day, m.game == key.game
    )
    listed = [s[name] == value for name, value in key._asdict().items()]
    rows = await session.rows(select(standings).where(*listed, LISTED, s.user_id.in_(recent)))
    entries = ((Human(row.user_id, row.name), from_row(row)[2]) for row in rows)
    return [(player, entry) for player, entry in entries if isinstance(entry, Streak)]
