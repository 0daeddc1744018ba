"""The board that each person last used, for each game in each server."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select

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
    user_id: int
    guild_id: int
    game: str


c = last_boards.c
_LOAD = select(c.kind, c.subject, c.since).where(*(c[n] == bindparam(n) for n in Key._fields))


async def load(session: Session, key: Key) -> LastBoard | None:
    rows = await session.rows(_LOAD, key._asdict())
    return LastBoard(*rows[0]) if rows else None


async def save(session: Session, key: Key, board: LastBoard) -> None:
    await session.put(last_boards, key._asdict() | asdict(board))
