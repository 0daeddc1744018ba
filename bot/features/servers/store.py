"""Servers: their settings, and whether the bot is still in them."""

from collections.abc import Collection
from dataclasses import astuple, fields
from datetime import date, datetime
from typing import Any

from sqlalchemy import bindparam, delete, select, update

from bot.features.matches.clocks.rules import Clock
from bot.features.servers.settings import GuildSettings
from bot.render.theme import Theme
from db.schema import guilds, matches, metadata
from db.session import Session
from db.shards import Shard, on_shard

c = guilds.c
_LOAD = select(guilds).where(c.guild_id == bindparam("guild"))
_HAS_LEFT = c.guild_id == bindparam("guild"), c.left_at.is_not(None)
_STILL_USED = update(guilds).where(*_HAS_LEFT).values(left_at=None)
_SETTINGS = [setting.name for setting in fields(GuildSettings)]
_SEASONS = select(c.guild_id, c.season).where(c.guild_id.in_(bindparam("guilds", expanding=True)))


async def settings(session: Session, guild_id: int) -> GuildSettings:
    rows = await session.rows(_LOAD, {"guild": guild_id})
    row = rows[0]._asdict() if rows else {}
    chosen = {name: row[name] for name in _SETTINGS if row.get(name) is not None}
    if "theme" in chosen:
        chosen["theme"] = Theme(*(int(colour, 16) for colour in chosen["theme"].split()))
    if "clock" in chosen:
        chosen["clock"] = Clock(chosen["clock"])
    if "short_days" in chosen:
        chosen["short_days"] = frozenset(map(date.fromisoformat, chosen["short_days"].split()))
    return GuildSettings(**chosen)


async def seasons(session: Session, guild_ids: Collection[int]) -> dict[int, int]:
    rows = await session.rows(_SEASONS, {"guilds": list(guild_ids)})
    stored = {row.guild_id: row.season for row in rows}
    return {guild_id: stored.get(guild_id) or GuildSettings().season for guild_id in guild_ids}


async def save(
    session: Session, guild_id: int, before: GuildSettings, after: GuildSettings
) -> None:
    values = {n: getattr(after, n) for n in _SETTINGS if getattr(after, n) != getattr(before, n)}
    if "theme" in values:
        values["theme"] = " ".join(f"{colour:06x}" for colour in astuple(after.theme))
    if "short_days" in values:
        values["short_days"] = " ".join(map(str, sorted(after.short_days)))
    if values:
        await put(session, guild_id, values)


async def put(session: Session, guild_id: int, values: dict[str, Any]) -> None:
    await session.lock(guild_id)
    await session.put(guilds, values | {"guild_id": guild_id})


async def is_member(session: Session, guild_id: int) -> bool:
    return bool(await session.value(select(c.joined).where(c.guild_id == guild_id)))


async def joined(session: Session, guild_id: int) -> None:
    await put(session, guild_id, {"joined": True, "left_at": None})


async def left(session: Session, guild_id: int, now: datetime) -> None:
    await put(session, guild_id, {"joined": False, "left_at": now})


async def still_used(session: Session, guild_id: int) -> None:
    """A server that removed the bot may have installed its commands alone."""
    await session.change(_STILL_USED, {"guild": guild_id})


async def reconcile(
    session: Session, shard: Shard, present: Collection[int], now: datetime
) -> None:
    """Catches up with the servers that added or removed the bot while it was away."""
    rows = await session.rows(select(c.guild_id, c.joined).where(on_shard(guilds, shard)))
    known = {row.guild_id: bool(row.joined) for row in rows}
    new = sorted(set(present) - known.keys())
    await session.put(guilds, *({"guild_id": guild_id, "joined": True} for guild_id in new))
    for guild_id, member in sorted(known.items()):
        if member != (guild_id in present):
            await (left(session, guild_id, now) if member else joined(session, guild_id))


async def left_before(session: Session, shard: Shard, moment: datetime) -> int | None:
    query = select(c.guild_id).where(c.left_at <= moment, on_shard(guilds, shard)).limit(1)
    guild_id: int | None = await session.value(query)
    return guild_id


async def purge(session: Session, guild_id: int, limit: int) -> None:
    """Deletes up to ``limit`` of a server's matches, and with the last of them all the rest."""
    some = select(matches.c.id).where(matches.c.guild_id == guild_id).limit(limit)
    if (await session.change(delete(matches).where(matches.c.id.in_(some)))).rowcount < limit:
        for table in metadata.tables.values():
            if "guild_id" in table.c:
                await session.change(delete(table).where(table.c.guild_id == guild_id))
