"""The board that each person last used, for each game in each server."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select, update

from db.schema import last_boards
from db.session import Session


@dataclass(frozen=True, slots=True)
class LastBoard:
    kind: str
    subject: str
    """Which board of that kind, in a form that only the kind's own feature reads."""
    since: datetime
    """When the person turned to it."""


class Key(NamedTuple):
    user: int
    guild: int
    of_game: str


c = last_boards.c
_OWN = (
    c.user_id == bindparam("user"),
    c.guild_id == bindparam("guild"),
    c.game == bindparam("of_game"),
)
_LOAD = select(c.kind, c.subject, c.since).where(*_OWN)
_UPDATE = update(last_boards).where(*_OWN)
_INSERT = insert(last_boards)


async def load(session: Session, key: Key) -> LastBoard | None:
    rows = await session.rows(_LOAD, key._asdict())
    return LastBoard(*rows[0]) if rows else None


async def save(session: Session, key: Key, board: LastBoard) -> None:
    await session.lock(key.user)
    if not (await session.change(_UPDATE, asdict(board) | key._asdict())).rowcount:
        own = {"user_id": key.user, "guild_id": key.guild, "game": key.of_game}
        await session.change(_INSERT, asdict(board) | own)
