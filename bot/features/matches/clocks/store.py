"""Which matches are overdue, and how long a shard was away."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import BigInteger, ColumnElement, bindparam, func, or_, select, type_coerce, update

from bot.features.matches.match import Match, Status
from bot.features.matches.store import find
from db.schema import MICROSECOND, heartbeats, matches
from db.session import Session
from db.shards import Shard, on_shard

c, h = matches.c, heartbeats.c

_OVERDUE = select(c.guild_id, c.id).where(c.deadline <= bindparam("now"))


def _running(shard: Shard, guild_ids: Collection[int] | None = None) -> list[ColumnElement[bool]]:
    where = on_shard(matches, shard) if guild_ids is None else c.guild_id.in_(sorted(guild_ids))
    return [c.deadline.is_not(None), where]


async def overdue(session: Session, shard: Shard, now: datetime) -> list[int]:
    """Server by server."""
    rows = await session.rows(_OVERDUE, {"now": now})
    return [match_id for guild_id, match_id in sorted(rows) if shard.holds(guild_id)]


async def count_live(session: Session, shard: Shard) -> int:
    live = select(func.count()).where(*_running(shard), c.status == Status.LIVE)
    return int(await session.value(live))


async def on_the_clock(
    session: Session, shard: Shard, guild_ids: Collection[int] | None
) -> list[Match]:
    timed = *_running(shard, guild_ids), c.status == Status.LIVE, c.clock.is_not(None)
    return await find(session, select(matches).where(*timed))


async def last_seen(session: Session, shard: Shard) -> datetime | None:
    """After a change in the number of shards, any earlier shard may have held these servers."""
    held = or_(h.shard_count != shard.count, h.shard_id == shard.id)
    seen: datetime | None = await session.value(select(func.max(h.seen_at)).where(held))
    return seen


async def beat(session: Session, shard: Shard, now: datetime) -> None:
    await session.put(
        heartbeats, {"shard_count": shard.count, "shard_id": shard.id, "seen_at": now}
    )


async def extend_deadlines(
    session: Session, shard: Shard, by: timedelta, guild_ids: Collection[int] | None = None
) -> None:
    """On the whole shard, or else in those servers."""
    if guild_ids is None or guild_ids:
        await _move(session, by, *_running(shard, guild_ids))


async def bring_forward(session: Session, shard: Shard, now: datetime, by: timedelta) -> None:
    """For the matches that were changed after ``now``, by a wall clock that has been set back."""
    await _move(session, -by, c.changed_at > now, *_running(shard))


async def _move(session: Session, by: timedelta, *which: ColumnElement[bool]) -> None:
    moved = type_coerce(c.deadline, BigInteger) + by // MICROSECOND
    await session.change(update(matches).where(*which).values(deadline=moved))
