"""What the sweeper asks: which matches are due, and how long a shard was away."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import BigInteger, ColumnElement, func, insert, or_, select, type_coerce, update

from bot.features.matches.match import Status
from bot.features.matches.store import UNFINISHED
from db.schema import MICROSECOND, heartbeats, matches
from db.session import Session
from db.shards import Shard, on_shard

c, h = matches.c, heartbeats.c


async def due(
    session: Session, shard: Shard, now: datetime, limit: int, but: Collection[int] = ()
) -> list[int]:
    """``but`` holds the servers to leave out."""
    query = select(c.id).where(c.due_at <= now, on_shard(matches, shard))
    if but:
        query = query.where(c.guild_id.not_in(sorted(but)))
    return [row.id for row in await session.rows(query.order_by(c.due_at).limit(limit))]


async def overdue(session: Session, shard: Shard, now: datetime) -> list[int]:
    """Those whose deadline has passed, server by server."""
    passed = c.due_at <= now, c.deadline <= now, on_shard(matches, shard)
    rows = await session.rows(select(c.guild_id, c.id).where(*passed))
    return [match_id for _, match_id in sorted(rows)]


async def is_due(session: Session, match_id: int, now: datetime) -> bool:
    return bool(await session.rows(select(c.id).where(c.id == match_id, c.due_at <= now)))


async def count_live(session: Session, shard: Shard) -> int:
    live = c.due_at.is_not(None), c.status == Status.LIVE, on_shard(matches, shard)
    return int(await session.value(select(func.count()).where(*live)))


async def last_seen(session: Session, shard: Shard) -> datetime | None:
    """After a change in the number of shards, any earlier shard may have held these servers."""
    held = or_(h.shard_count != shard.count, h.shard_id == shard.id)
    seen: datetime | None = await session.value(select(func.max(h.seen_at)).where(held))
    return seen


async def beat(session: Session, shard: Shard, now: datetime) -> None:
    own = update(heartbeats).where(h.shard_count == shard.count, h.shard_id == shard.id)
    if not (await session.change(own.values(seen_at=now))).rowcount:
        row = {"shard_count": shard.count, "shard_id": shard.id, "seen_at": now}
        await session.change(insert(heartbeats), row)


async def extend_deadlines(session: Session, shard: Shard, by: timedelta) -> None:
    """Leaves ``due_at`` alone, so a board is redrawn when the deadline that it shows has passed."""
    running = c.due_at.is_not(None), c.deadline.is_not(None), on_shard(matches, shard)
    await session.change(update(matches).where(*running).values(deadline=_moved(c.deadline, by)))


async def extend_deadlines_in(session: Session, guild_ids: Collection[int], by: timedelta) -> None:
    """The same for some servers only."""
    if guild_ids:
        running = c.guild_id.in_(sorted(guild_ids)), c.status.in_(UNFINISHED)
        later = _moved(c.deadline, by)
        await session.change(update(matches).where(*running).values(deadline=later))


async def bring_forward(session: Session, shard: Shard, now: datetime, by: timedelta) -> None:
    """For the matches that were changed after ``now``, by a wall clock that has been set back."""
    ahead = c.changed_at > now, c.due_at.is_not(None), on_shard(matches, shard)
    sooner = {"deadline": _moved(c.deadline, -by), "due_at": _moved(c.due_at, -by)}
    await session.change(update(matches).where(*ahead).values(**sooner))


def _moved(instant: ColumnElement[datetime], by: timedelta) -> ColumnElement[int]:
    return type_coerce(instant, BigInteger) + by // MICROSECOND


async def make_due(session: Session, shard: Shard, changed_since: datetime, now: datetime) -> None:
    recent = c.changed_at >= changed_since, on_shard(matches, shard)
    await session.change(update(matches).where(*recent).values(due_at=now))


async def look_by(session: Session, match_id: int, at: datetime) -> None:
    later = or_(c.due_at.is_(None), c.due_at > at)
    await session.change(update(matches).where(c.id == match_id, later).values(due_at=at))


async def put_off(session: Session, match_id: int, until: datetime) -> None:
    """For a match whose clock still waits for its board."""
    waiting = update(matches).where(c.id == match_id, c.status == Status.LIVE, c.deadline.is_(None))
    await session.change(waiting.values(due_at=until))
