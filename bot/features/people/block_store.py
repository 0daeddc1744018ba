"""Who may not play whom: a server's bans, and a person's blocks."""

from sqlalchemy import bindparam, delete, insert, select

from db.schema import bans, blocks
from db.session import Session

_THE_BAN = bans.c.guild_id == bindparam("guild"), bans.c.user_id == bindparam("user")
_THE_BLOCK = blocks.c.user_id == bindparam("user"), blocks.c.blocked_id == bindparam("other")
_BANNED = select(bans.c.user_id).where(*_THE_BAN)
_BLOCKED = select(blocks.c.user_id).where(*_THE_BLOCK)


async def is_banned(session: Session, guild_id: int, user_id: int) -> bool:
    return bool(await session.rows(_BANNED, {"guild": guild_id, "user": user_id}))


async def ban(session: Session, guild_id: int, user_id: int) -> None:
    await session.change(insert(bans), {"guild_id": guild_id, "user_id": user_id})


async def unban(session: Session, guild_id: int, user_id: int) -> None:
    await session.change(delete(bans).where(*_THE_BAN), {"guild": guild_id, "user": user_id})


async def has_blocked(session: Session, user_id: int, other_id: int) -> bool:
    return bool(await session.rows(_BLOCKED, {"user": user_id, "other": other_id}))


async def blocked_by(session: Session, user_id: int) -> list[int]:
    query = select(blocks.c.blocked_id).where(blocks.c.user_id == user_id)
    return [row.blocked_id for row in await session.rows(query.order_by(blocks.c.blocked_id))]


async def block(session: Session, user_id: int, other_id: int) -> None:
    await session.change(insert(blocks), {"user_id": user_id, "blocked_id": other_id})


async def unblock(session: Session, user_id: int, other_id: int) -> bool:
    """Whether there was such a block."""
    gone = delete(blocks).where(*_THE_BLOCK)
    return bool((await session.change(gone, {"user": user_id, "other": other_id})).rowcount)
