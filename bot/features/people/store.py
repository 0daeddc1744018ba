"""People's preferences. Each field of ``Preferences`` is a column, empty for its default."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from sqlalchemy import bindparam, select, update

from bot.features.people.preferences import BoardStyle, Preferences, Turns
from db.schema import preferences
from db.session import Session

c = preferences.c
_LOAD = select(preferences).where(c.user_id == bindparam("user"))
_UPDATE = update(preferences).where(c.user_id == bindparam("user"))
_FIELDS = [field.name for field in fields(Preferences)]
_READERS: dict[str, Callable[[Any], Any]] = {"turns": Turns, "boards": BoardStyle}
"""For the fields that are not stored just as they are held."""


async def load(session: Session, user_id: int) -> Preferences:
    rows = await session.rows(_LOAD, {"user": user_id})
    row = rows[0]._asdict() if rows else {}
    chosen = {name: row[name] for name in _FIELDS if row.get(name) is not None}
    read = {name: _READERS[name](value) for name, value in chosen.items() if name in _READERS}
    return Preferences(**chosen | read)


async def save(session: Session, user_id: int, values: Mapping[str, Any]) -> None:
    await session.put(preferences, {**values, "user_id": user_id})


async def note(session: Session, user_id: int, values: Mapping[str, Any]) -> None:
    """Never adds a row, since the person may have been erased meanwhile."""
    await session.change(_UPDATE, {**values, "user": user_id})
